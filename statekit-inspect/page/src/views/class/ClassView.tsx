import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { status } from "../../game/connection";
import { classSummary } from "../../game/place";
import { adjust, route } from "../../game/route";
import { Graph } from "../../graph/Graph";
import type { Chart } from "../../model/chart";
import { count, includesText, plural } from "../../model/format";
import { classes } from "../../ui/classes";
import { Notes } from "../../ui/messages";
import { Meter } from "../../ui/parts";
import { Search } from "../../ui/Search";
import { useKeys } from "../../ui/useKeys";
import { VirtualList } from "../../ui/VirtualList";
import { StateDetails } from "./StateDetails";

export function ClassView({ chart }: { chart: Chart }): VNode {
  const [search, setSearch] = useState("");
  const { name, parents, states } = chart.info;
  const summary = classSummary.value;
  const counts = chart.familyCounts(summary?.counts ?? {});
  const picked = chart.state(route.value.state ?? null);
  const listed = chart.outline.filter(({ state }) => includesText(`${state.name} ${state.summary}`, search));
  const active = listed.findIndex(({ state }) => state === picked);

  const pick = (state: string | undefined): void => adjust({ state });
  const pickRow = (index: number): void => pick(listed.at(index % listed.length)?.state.name);
  const next = (): void => pickRow(active + 1);
  const previous = (): void => pickRow(Math.max(0, active) - 1);
  useKeys({ Escape: () => pick(undefined), j: next, k: previous });

  const row = (index: number): VNode | undefined => {
    const entry = listed[index];
    if (!entry) return undefined;
    const objects = counts.get(entry.state.name) ?? 0;
    return (
      <div class={classes("outline-row", chart.hue(entry.state.name))}>
        <span
          class={classes("clip", entry.state.abstract && "abstract")}
          style={{ paddingLeft: `${entry.depth * 14}px` }}
        >
          {entry.state.name}
        </span>
        {summary && <Meter value={objects} most={summary.objects} />}
        {summary && <span class={classes("number", objects === 0 && "muted")}>{count(objects)}</span>}
      </div>
    );
  };

  return (
    <>
      <div class="toolbar">
        <h1>{name}</h1>
        <span class="muted clip">
          {parents.length > 0 && `extends ${parents.join(" › ")} · `}
          {plural(states.length, "state")}
          {summary && ` · ${plural(summary.objects, "object")}`}
        </span>
        <span class="spacer" />
        <Search
          label="Find a state"
          value={search}
          onInput={setSearch}
          keys={{ Enter: next, ArrowDown: next, ArrowUp: previous }}
        />
      </div>
      <Notes notes={summary?.notes} />
      <div class="split">
        <Graph
          chart={chart}
          counts={counts}
          picked={picked?.name}
          found={search.trim() ? listed.map(({ state }) => state.name) : undefined}
          stops={status.value?.stops.filter((stop) => stop.class === name).map((stop) => stop.state)}
          onPick={pick}
        />
        <aside class={classes("panel outline", picked && "has-details")}>
          <VirtualList label="States" count={listed.length} row={row} active={active} onActive={pickRow} />
          {picked ? (
            <StateDetails chart={chart} state={picked} objects={counts.get(picked.name) ?? 0} />
          ) : (
            <p class="hint">
              {listed.length > 0 ? "Pick a state to see its transitions and functions." : "No state matches."}
            </p>
          )}
        </aside>
      </div>
    </>
  );
}
