// Which families of each class are drawn as one box. All views share it.

import { signal, type Signal } from "@preact/signals";
import type { Chart } from "../model/chart";

/** A larger class opens with its families folded, as an overview. */
const MOST_STATES_UNFOLDED = 50;

export class Folds {
  readonly families: string[];
  readonly folded: Signal<ReadonlySet<string>>;

  constructor(private readonly chart: Chart) {
    const { states } = chart.info;
    this.families = [...new Set(states.flatMap((state) => state.base ?? state.host ?? []))];
    // A family with most of the class in it would fold the overview away too.
    const isMinor = (name: string): boolean => chart.inside(name).length <= states.length / 2;
    this.folded = signal(new Set(states.length > MOST_STATES_UNFOLDED ? this.families.filter(isMinor) : []));
  }

  /** The outermost folded family that hides a state, or else the state itself. */
  standIn(name: string): string {
    return this.chart.around(name).findLast((family) => this.folded.value.has(family)) ?? name;
  }

  toggle(family: string): void {
    const next = new Set(this.folded.value);
    if (!next.delete(family)) next.add(family);
    this.folded.value = next;
  }

  toggleAll(): void {
    this.folded.value = new Set(this.folded.value.size > 0 ? [] : this.families);
  }

  reveal(name: string): void {
    if (this.standIn(name) === name) return;
    const around = this.chart.around(name);
    this.folded.value = new Set([...this.folded.value].filter((family) => !around.includes(family)));
  }
}

const all = new WeakMap<Chart, Folds>();

export function foldsOf(chart: Chart): Folds {
  const folds = all.get(chart) ?? new Folds(chart);
  all.set(chart, folds);
  return folds;
}
