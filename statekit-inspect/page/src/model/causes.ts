import type { Edge } from "../protocol/classes";
import type { Transition } from "../protocol/history";
import type { Chart } from "./chart";

/** Why a transition was made, in a few words. */
export function causeOf({ cause, detail, way }: Transition): string {
  const words = {
    goto: detail ?? "a call",
    condition: `when ${detail ?? "a condition held"}`,
    timeout: "timeout",
    rule: `on ${detail ?? "a rule"}`,
    inspector: "forced from the inspector",
    sampled: "sampled",
  }[cause];
  return way === "goto" ? words : `${way} · ${words}`;
}

const KINDS: Record<Transition["cause"], Edge["kind"][]> = {
  goto: ["call", "timer"],
  condition: ["condition"],
  timeout: ["after"],
  rule: [],
  inspector: [],
  sampled: [],
};

/** The arrow that a transition took: of those that fit, the first in the lookup order. */
export function edgeOf(chart: Chart, transition: Transition): Edge | undefined {
  const { from, to, way, cause, detail } = transition;
  const fitting = chart.info.edges.filter(
    (edge) =>
      edge.way === way &&
      KINDS[cause].includes(edge.kind) &&
      (cause !== "condition" || detail === null || edge.label.split(" ").includes(detail)),
  );
  const line = chart.line(from);
  const sources = [...chart.lineage(from), ...chart.hosts(line).flatMap((host) => chart.lineage(host)), null];
  const targets =
    way === "pop" ? [null] : chart.lineage(to).filter((name) => name === to || chart.state(name)?.abstract);
  return sources
    .flatMap((source) => targets.flatMap((target) => fitting.filter((e) => e.from === source && e.to === target)))
    .at(0);
}
