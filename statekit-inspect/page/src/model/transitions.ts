import type { Edge } from "../protocol/classes";
import type { Transition } from "../protocol/history";
import type { Chart } from "./chart";

/** Its two states, by the names that they had then. */
export function endsOf({ from, to, fromAuthored, authored, states }: Transition): { from: string; to: string } {
  return { from: fromAuthored ?? from, to: (to === states[0] ? authored : null) ?? to };
}

/** The same two, and then the state of each live line afterwards, as the chart has them today. */
export function placesOf(chart: Chart, transition: Transition): { from: string; to: string; states: string[] } {
  const ends = endsOf(transition);
  return {
    from: chart.today(ends.from, transition.from),
    to: chart.today(ends.to, transition.to),
    states: transition.states.map((state, line) => chart.today(line === 0 ? transition.authored : null, state)),
  };
}

/** The game searches its history by the same rule. */
export function hasWords({ words, id }: Transition, filter: string): boolean {
  const wanted = filter.toLowerCase().split(/\s+/);
  return wanted.every((word) => words.includes(word) || id.toLowerCase().includes(word));
}

const KINDS: Record<Transition["cause"], Edge["kind"][]> = {
  goto: ["call", "timer"],
  condition: ["condition"],
  timeout: ["after"],
  rule: ["rule"],
  inspector: [],
  sampled: [],
};

/** The arrow that a transition took: of those that fit, the first in the lookup order. */
export function edgeOf(chart: Chart, transition: Transition): Edge | undefined {
  const { way, cause, detail } = transition;
  const { from, to } = placesOf(chart, transition);
  const fitting = chart.info.edges.filter(
    (edge) =>
      edge.way === way &&
      KINDS[cause].includes(edge.kind) &&
      (detail === null || `${edge.label} `.includes(` ${detail} `)),
  );
  const line = chart.line(from);
  const sources = [...chart.lineage(from), ...chart.hosts(line).flatMap((host) => chart.lineage(host)), null];
  const targets =
    way === "pop" ? [null] : chart.lineage(to).filter((name) => name === to || chart.state(name)?.abstract);
  return sources
    .flatMap((source) => targets.flatMap((target) => fitting.filter((e) => e.from === source && e.to === target)))
    .at(0);
}
