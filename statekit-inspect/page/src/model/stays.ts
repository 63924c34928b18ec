import type { Transition } from "../protocol/history";
import type { Chart } from "./chart";

/** A time for which one line of an object was in one state. An end is `null` if it lies outside the history. */
export interface Stay {
  line: string | null;
  state: string;
  begin: Transition | null;
  end: Transition | null;
}

/** Where an object was, as far as its transitions tell. A region that never moved is unknown, and has no stay. */
export function staysOf(chart: Chart, transitions: Transition[]): Stay[] {
  const regions = chart.info.states.filter((state) => state.region).map((state) => state.name);
  const stays: Stay[] = [];
  const open = new Map<string | null, Stay>();
  const liveSince = new Map<string | null, Transition>();

  /** The state of each region that a push has paused. */
  const suspended = new Map<string, string>();

  const begin = (line: string | null, state: string, transition: Transition): void => {
    const stay = { line, state, begin: transition, end: null };
    stays.push(stay);
    open.set(line, stay);
  };
  const close = (line: string | null, end: Transition): void => {
    const stay = open.get(line);
    if (stay) stay.end = end;
    open.delete(line);
  };

  for (const transition of transitions) {
    const line = chart.line(transition.to);
    if (!open.has(line) && chart.line(transition.from) === line) {
      stays.push({ line, state: transition.from, begin: liveSince.get(line) ?? null, end: transition });
    }
    close(line, transition);
    begin(line, transition.to, transition);
    if (line === null && transition.way === "goto") suspended.clear();

    const [before, after] = [chart.lineage(transition.from), chart.lineage(transition.to)];
    for (const region of regions) {
      const hosts = chart.hosts(region);
      if (hosts.some((host) => before.includes(host) && !after.includes(host))) {
        const stay = open.get(region);
        if (stay && transition.way === "push") suspended.set(region, stay.state);
        close(region, transition);
      } else if (hosts.some((host) => !before.includes(host) && after.includes(host))) {
        const resumed = suspended.get(region);
        if (resumed !== undefined) begin(region, resumed, transition);
        suspended.delete(region);
        liveSince.set(region, transition);
      }
    }
  }
  return stays;
}

/** The current states just after a transition. */
export function statesAfter(stays: Stay[], { number }: Transition): string[] {
  return stays
    .filter(({ begin, end }) => (!begin || begin.number <= number) && (!end || number < end.number))
    .map((stay) => stay.state);
}
