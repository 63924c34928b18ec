import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { classSummary } from "../../game/place";
import { adjust, go, route } from "../../game/route";
import { useAnswer } from "../../game/useAnswer";
import type { Chart } from "../../model/chart";
import { count, plural, seconds } from "../../model/format";
import type { ObjectQuery, ObjectRow } from "../../protocol/objects";
import { Banner, Empty, Notes } from "../../ui/messages";
import { Meter, StateChip, StateOptions } from "../../ui/parts";
import { Search } from "../../ui/Search";
import { useKeys } from "../../ui/useKeys";
import { VirtualList } from "../../ui/VirtualList";
import { Census } from "./Census";

type Filter = Omit<ObjectQuery, "offset" | "limit">;

/** Rows are fetched three pages at a time, from one page above those in sight. */
const PAGE = 60;

function Filters({ chart, filter }: { chart: Chart; filter: Filter }): VNode {
  return (
    <>
      <select
        aria-label="State"
        value={filter.state ?? ""}
        onChange={(event) => adjust({ in: event.currentTarget.value || undefined })}
      >
        <option value="">In any state</option>
        <StateOptions chart={chart} />
      </select>
      <label class="inline-field">
        for at least
        <input
          type="text"
          inputMode="decimal"
          aria-label="Least seconds in the state"
          aria-invalid={route.value.for !== undefined && filter.minSeconds === undefined}
          placeholder="0"
          value={route.value.for ?? ""}
          onInput={(event) => adjust({ for: event.currentTarget.value || undefined })}
        />
        s
      </label>
      <select
        aria-label="Order"
        value={filter.order}
        onChange={(event) => adjust({ order: event.currentTarget.value })}
      >
        <option value="game">The game’s order</option>
        <option value="longest">Longest first</option>
      </select>
    </>
  );
}

function filterOfRoute(chart: Chart): Filter {
  const least = Number(route.value.for);
  return {
    class: chart.info.name,
    id: route.value.find,
    state: chart.state(route.value.in ?? null)?.name,
    minSeconds: Number.isFinite(least) && least >= 0 ? least : undefined,
    order: route.value.order === "longest" ? "longest" : "game",
  };
}

export function ObjectsView({ chart }: { chart: Chart }): VNode {
  const filter = filterOfRoute(chart);
  const filterKey = JSON.stringify(filter);
  const list = useRef<HTMLDivElement>(null);
  const [position, setPosition] = useState({ filterKey, offset: 0, active: -1 });
  const { offset, active } = position.filterKey === filterKey ? position : { offset: 0, active: -1 };
  const { last, answer, error } = useAnswer("objects", { ...filter, offset, limit: 3 * PAGE });
  const total = last?.answer.total ?? 0;
  const summary = classSummary.value;

  const longest = Math.max(0, ...(last?.answer.rows.map((object) => object.seconds) ?? []));
  const rowAt = (index: number): ObjectRow | undefined => last?.answer.rows[index - last.body.offset];
  const open = (id: string | undefined): void => {
    if (id !== undefined) go({ view: "object", id });
  };
  const setActive = (index: number): void => setPosition({ filterKey, offset, active: index });
  const enterList = (): void => {
    list.current?.focus();
    setActive(Math.max(0, Math.min(active + 1, total - 1)));
  };
  useKeys({ j: enterList, k: () => setActive(Math.max(0, active - 1)), ArrowDown: enterList });

  const row = (index: number): VNode => {
    const object = rowAt(index);
    if (!object) return <div class="object-row muted">…</div>;
    return (
      <div class="object-row">
        <span class="clip id">{object.id}</span>
        <span class="chips">
          {object.states.map((state) => (
            <StateChip key={state} chart={chart} name={state} />
          ))}
        </span>
        <span class="number" title={object.atLeast ? "It has not moved since it was first seen" : undefined}>
          {object.atLeast && "≥ "}
          {seconds(object.seconds)}
        </span>
        <Meter value={object.seconds} most={longest} />
      </div>
    );
  };

  return (
    <>
      <div class="toolbar">
        <h1>{chart.info.name}</h1>
        <span class="muted clip" role="status">
          {last && summary && total !== summary.objects && `${count(total)} of `}
          {summary && plural(summary.objects, "object")}
        </span>
        <span class="spacer" />
        <Search
          label="Find an id"
          value={filter.id ?? ""}
          onInput={(find) => adjust({ find: find || undefined })}
          keys={{ ArrowDown: enterList, Enter: () => open(answer ? rowAt(0)?.id : filter.id) }}
        />
        <Filters chart={chart} filter={filter} />
      </div>
      <Notes notes={summary?.notes} />
      {error && <Banner tone="error">{error}</Banner>}
      {summary && <Census chart={chart} counts={summary.counts} picked={filter.state} />}
      <div class="object-row heading">
        <span>Id</span>
        <span>State</span>
        <span class="number">Time in state</span>
      </div>
      {last && total === 0 ? (
        <Empty icon="search" title={summary?.objects ? "No object matches" : "The game has none of these now"} />
      ) : (
        <VirtualList
          key={filterKey}
          listRef={list}
          label="Objects"
          count={total}
          row={row}
          active={active}
          onActive={setActive}
          onOpen={(index) => open(rowAt(index)?.id)}
          onScroll={(first) =>
            setPosition({ filterKey, active, offset: Math.max(0, Math.floor(first / PAGE) - 1) * PAGE })
          }
        />
      )}
    </>
  );
}
