import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { charts } from "../../game/charts";
import { classSummary } from "../../game/place";
import { adjust, go, route } from "../../game/route";
import { useAnswer } from "../../game/useAnswer";
import { useHeld, useStillness } from "../../game/useStill";
import type { Chart } from "../../model/chart";
import { count, plural, seconds } from "../../model/format";
import type { ObjectQuery, ObjectRow } from "../../protocol/objects";
import { classes } from "../../ui/classes";
import { Empty, Notes, Refusal } from "../../ui/messages";
import { Meter, StateChip, StateOptions } from "../../ui/parts";
import { Search } from "../../ui/Search";
import { useKeys } from "../../ui/useKeys";
import { VirtualList } from "../../ui/VirtualList";
import { Census } from "./Census";

type Filter = Omit<ObjectQuery, "offset" | "limit">;

/** Rows are fetched three pages at a time, from one page above those in sight. */
const PAGE = 60;
/** No state has this name. */
const ALONE = ".";

interface Position {
  /** The first row in sight. */
  top: number;
  active: number;
}

/** By filter, so that Back finds the list where it was left. */
const positions = new Map<string, Position>();

function positionIn(filterKey: string): Position {
  return positions.get(filterKey) ?? { top: 0, active: -1 };
}

function Filters({ chart, filter }: { chart: Chart; filter: Filter }): VNode {
  return (
    <>
      <select
        aria-label="State"
        value={filter.exact ? ALONE : (filter.state ?? "")}
        onChange={(event) => adjust({ in: event.currentTarget.value || undefined, only: undefined })}
      >
        {filter.exact && <option value={ALONE}>{filter.state} alone</option>}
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
    exact: route.value.only !== undefined && chart.state(route.value.in ?? null) !== undefined,
    minSeconds: Number.isFinite(least) && least >= 0 ? least : undefined,
    order: route.value.order === "longest" ? "longest" : "game",
  };
}

/** A search by id goes through the subclasses too, so what it finds is no part of the class's own count. */
function describeTotal(total: number, objects: number, isById: boolean): string {
  if (isById) return `${count(total)} found`;
  return `${total === objects ? "" : `${count(total)} of `}${plural(objects, "object")}`;
}

export function ObjectsView({ chart }: { chart: Chart }): VNode {
  const filter = filterOfRoute(chart);
  const filterKey = JSON.stringify(filter);
  const list = useRef<HTMLDivElement>(null);
  const [, setShownPosition] = useState<Position>();
  const position = positionIn(filterKey);
  const setPosition = (change: Partial<Position>): void => {
    positions.set(filterKey, { ...positionIn(filterKey), ...change });
    setShownPosition(positionIn(filterKey));
  };
  const { top, active } = position;
  const offset = Math.max(0, Math.floor(top / PAGE) - 1) * PAGE;
  const { last, answer, error } = useAnswer("objects", { ...filter, offset, limit: 3 * PAGE });
  const { isStill, handlers } = useStillness();
  const held = useHeld(answer && last, JSON.stringify([filterKey, offset]), isStill) ?? last;
  const total = held?.answer.total ?? 0;
  const summary = classSummary.value;

  const longest = Math.max(0, ...(last?.answer.rows.map((object) => object.seconds) ?? []));
  const rowAt = (index: number): ObjectRow | undefined => held?.answer.rows[index - held.body.offset];
  const open = (object: Pick<ObjectRow, "class" | "id"> | undefined): void => {
    if (object) go({ view: "object", class: object.class, id: object.id });
  };
  const setActive = (index: number): void => setPosition({ active: index });
  const enterList = (): void => {
    list.current?.focus();
    setActive(Math.max(0, Math.min(active + 1, total - 1)));
  };
  useKeys({ j: enterList, k: () => setActive(Math.max(0, active - 1)), ArrowDown: enterList });

  const row = (index: number): VNode => {
    const placed = rowAt(index);
    if (!placed) return <div class="object-row muted">…</div>;
    // A row that stands still shows what its object does now, unless that has left this part of the list.
    const fresh = last?.answer.rows.find(({ class: name, id }) => name === placed.class && id === placed.id);
    const object = fresh ?? placed;
    return (
      <div class={classes("object-row", !fresh && "outdated")} title={fresh ? undefined : "It has moved on"}>
        <span class="clip id">
          {object.class !== chart.info.name && <span class="muted">{object.class} </span>}
          {object.id}
        </span>
        <span class="chips">
          {object.states.map((state) => (
            <StateChip key={state} chart={charts.value.get(object.class)} name={state} />
          ))}
        </span>
        <span class="number" title={object.atLeast ? "It was there already when it was first seen" : undefined}>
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
          {last && summary && describeTotal(last.answer.total, summary.objects, Boolean(last.body.id?.trim()))}
        </span>
        <span class="spacer" />
        <Search
          label="Find an id"
          value={filter.id ?? ""}
          onInput={(find) => adjust({ find: find || undefined })}
          keys={{
            ArrowDown: enterList,
            Enter: () =>
              open(answer ? rowAt(0) : filter.id === undefined ? undefined : { class: filter.class, id: filter.id }),
          }}
        />
        <Filters chart={chart} filter={filter} />
      </div>
      <Notes notes={summary?.notes} />
      <Refusal error={error} />
      <Census chart={chart} counts={last?.answer.counts ?? {}} picked={filter.state} isExact={filter.exact ?? false} />
      <div class="object-row heading">
        <span>Id</span>
        <span>State</span>
        <span class="number">Time in {filter.state ?? "state"}</span>
      </div>
      <div class="view" {...handlers}>
        {held && total === 0 && (
          <Empty icon="search" title={summary?.objects ? "No object matches" : "The game has none of these now"} />
        )}
        {total > 0 && (
          <VirtualList
            key={filterKey}
            listRef={list}
            label="Objects"
            count={total}
            row={row}
            active={active}
            start={top}
            onActive={setActive}
            onOpen={(index) => {
              setActive(index);
              open(rowAt(index));
            }}
            onScroll={(first) => setPosition({ top: first })}
          />
        )}
      </div>
    </>
  );
}
