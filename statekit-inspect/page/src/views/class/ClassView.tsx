import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isA } from "../../game/charts";
import { status } from "../../game/connection";
import { classSummary } from "../../game/place";
import { adjust, href, route } from "../../game/route";
import { tables } from "../../game/tables";
import { Graph } from "../../graph/Graph";
import type { Linking } from "../../graph/useLinkDrag";
import type { Chart } from "../../model/chart";
import { count, includesText, plural } from "../../model/format";
import { classes } from "../../ui/classes";
import { Notes } from "../../ui/messages";
import { Meter } from "../../ui/parts";
import { Search } from "../../ui/Search";
import { useKeys } from "../../ui/useKeys";
import { VirtualList } from "../../ui/VirtualList";
import { NewRuleDialog } from "../table/NewRuleDialog";
import { NewStateButton } from "../table/StateActions";
import { TableActions, TableAlerts } from "../table/TableActions";
import { StateDetails } from "./StateDetails";

export function ClassView({ chart }: { chart: Chart }): VNode {
  const [search, setSearch] = useState("");
  const { name, parents, states } = chart.info;
  const summary = classSummary.value;
  const counts = chart.familyCounts(summary?.counts ?? {});
  const picked = chart.state(route.value.state ?? null);
  const table = tables.value.get(chart.info.table ?? "");
  const [link, setLink] = useState<{ from: string; to: string }>();
  const linking: Linking | undefined =
    table?.readOnly === null
      ? {
          canStart: (state) => table.sheets[0]?.rows.some((row) => row.state === state) ?? false,
          canEnd: (state) => table.rules?.targets.includes(state) ?? false,
          onLink: (from, to) => setLink({ from, to }),
        }
      : undefined;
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
          class={classes("clip", entry.state.abstract && "abstract", entry.state.authored && "authored")}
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
      {table && (
        <div class="toolbar">
          <NewStateButton table={table} base={picked?.name} onAdded={pick} />
          {linking && <span class="muted clip">Drag between states for a rule</span>}
          <span class="spacer" />
          <a href={href({ view: "table", table: table.name, sheet: undefined })} title={table.path}>
            Table “{table.name}”
          </a>
          <TableActions table={table} />
        </div>
      )}
      <Notes notes={summary?.notes} />
      <div class="split">
        <Graph
          chart={chart}
          counts={counts}
          picked={picked?.name}
          found={search.trim() ? listed.map(({ state }) => state.name) : undefined}
          stops={status.value?.stops
            .filter((stop) => stop.id === null && isA(name, stop.class))
            .map((stop) => stop.state)}
          onPick={pick}
          linking={linking}
        />
        <aside class={classes("panel outline", picked && "has-details")}>
          <VirtualList label="States" count={listed.length} row={row} active={active} onActive={pickRow} />
          {picked ? (
            <StateDetails chart={chart} table={table} state={picked} objects={counts.get(picked.name) ?? 0} />
          ) : (
            <p class="hint">
              {listed.length > 0 ? "Pick a state to see its transitions and functions." : "No state matches."}
            </p>
          )}
        </aside>
      </div>
      {table && <TableAlerts table={table} />}
      {table && link && <NewRuleDialog table={table} {...link} onClose={() => setLink(undefined)} />}
    </>
  );
}
