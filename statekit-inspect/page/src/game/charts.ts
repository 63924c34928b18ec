import { signal } from "@preact/signals";
import { Chart } from "../model/chart";
import { call } from "./call";
import { status } from "./connection";
import { savedTrace } from "./trace";

/** Every class, by name. One from an earlier run stays until this run's has come, so that no view goes blank. */
export const charts = signal(new Map(savedTrace?.classes.map((info) => [info.name, new Chart(info)])));

/** By class: the run, and the revisions of the tables, for which it was last asked for. */
const asked = new Map<string, string>();

async function load(name: string, occasion: string): Promise<void> {
  asked.set(name, occasion);
  const outcome = await call("class", { class: name });
  if (asked.get(name) !== occasion) return;
  if ("error" in outcome) asked.delete(name);
  // A new chart is laid out anew, and forgets its folds.
  else if (JSON.stringify(outcome.ok) !== JSON.stringify(charts.value.get(name)?.info)) {
    charts.value = new Map(charts.value).set(name, new Chart(outcome.ok));
  }
}

export function followClasses(): void {
  status.subscribe((now) => {
    const occasion = JSON.stringify([now?.run, now?.tables.map(({ revision }) => revision)]);
    for (const { name } of now?.classes ?? []) if (asked.get(name) !== occasion) void load(name, occasion);
  });
}

/** Whether `name` is the class `parent`, or a subclass of it. */
export function isA(name: string, parent: string): boolean {
  return name === parent || (charts.value.get(name)?.info.parents.includes(parent) ?? false);
}
