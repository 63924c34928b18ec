import type { Transition } from "../protocol/history";
import type { Chart } from "./chart";
import { placesOf } from "./transitions";

/** A time for which one line of an object was in one state. An end is `null` if it lies outside the history. */
export interface Stay {
  line: string | null;
  state: string;
  begin: Transition | null;
  end: Transition | null;
}

/**
 * Where an object was, as far as its transitions tell. Where some are left out, nothing is said of the time between.
 * `isFiltered` is whether later ones may be left out too.
 */
export function staysOf(chart: Chart, transitions: Transition[], isFiltered: boolean): Stay[] {
  const stays: Stay[] = [];
  let open: Stay[] = [];
  let last: Transition | undefined;
  const stay = (state: string, begin: Transition | null): Stay => {
    const added = { line: chart.line(state), state, begin, end: null };
    stays.push(added);
    return added;
  };

  for (const transition of transitions) {
    const { from, to, states } = placesOf(chart, transition);
    const entered = [to, ...transition.opened];
    if (!last) {
      open = [from, ...states.filter((state) => !entered.includes(state))].map((state) => stay(state, null));
    } else if (transition.previous !== last.number) {
      for (const ended of open.splice(0)) ended.end = last;
    }
    const going = open.filter(({ state }) => states.includes(state) && !entered.includes(state));
    for (const ended of open) if (!going.includes(ended)) ended.end = transition;
    open = states.map((state) => going.find((other) => other.state === state) ?? stay(state, transition));
    last = transition;
  }
  if (isFiltered) for (const ended of open) ended.end = last ?? null;
  return stays;
}
