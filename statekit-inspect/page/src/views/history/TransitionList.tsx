import type { VNode } from "preact";
import { charts } from "../../game/charts";
import { clock, count } from "../../model/format";
import { endsOf } from "../../model/transitions";
import type { Transition } from "../../protocol/history";
import { classes } from "../../ui/classes";
import { StateChip } from "../../ui/parts";
import { VirtualList } from "../../ui/VirtualList";
import type { Scope } from "./useHistory";

interface Props {
  transitions: Transition[];
  picked: Transition | undefined;
  onPick: (transition: Transition | undefined) => void;
  scope: Scope;
}

/** The parts of `file:line:column` that there is no room for. */
const [FOLDERS, COLUMN] = [/\S*[/\\]/, /(?<=:\d+):\d+$/];

/** Newest first. The transitions of one tick form a group, which is timed once. */
export function TransitionList({ transitions, picked, onPick, scope }: Props): VNode {
  const rows = transitions.toReversed();
  const layout = classes("transition-row", scope.id === undefined && "with-class");
  const row = (index: number): VNode | undefined => {
    const transition = rows[index];
    if (!transition) return undefined;
    const { tick, time, id, opened, why } = transition;
    const { from, to } = endsOf(transition);
    const opensTick = rows[index - 1]?.tick !== tick;
    const chart = charts.value.get(transition.class);
    return (
      <div class={classes(layout, opensTick && "opens-tick")}>
        <span class="number muted" title={clock(time)}>
          {opensTick && count(tick)}
        </span>
        {scope.id === undefined ? (
          <span class="clip id" title={`${transition.class} ${id}`}>
            {scope.class !== transition.class && <span class="muted">{transition.class} </span>}
            {id}
          </span>
        ) : (
          <span class="number muted">{opensTick && clock(time)}</span>
        )}
        <span class="chips" title={`${from} → ${[to, ...opened].join(" and ")}`}>
          <span class="clip muted">{from}</span> →{" "}
          {[to, ...opened].map((state) => (
            <StateChip key={state} chart={chart} name={state} />
          ))}
        </span>
        <span class="clip muted" title={why}>
          {why.replace(FOLDERS, "").replace(COLUMN, "")}
        </span>
      </div>
    );
  };
  return (
    <>
      <div class={`${layout} heading`}>
        <span class="number">Tick</span>
        {scope.id === undefined ? <span>Object</span> : <span class="number">Time</span>}
        <span>Move</span>
        <span>Cause</span>
      </div>
      <VirtualList
        label="Transitions"
        count={rows.length}
        row={row}
        active={picked ? rows.indexOf(picked) : -1}
        onActive={(index) => onPick(rows[index])}
      />
    </>
  );
}
