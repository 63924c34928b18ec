import { signal } from "@preact/signals";
import { Chart } from "../model/chart";
import { call } from "./call";
import { status } from "./connection";
import { savedTrace } from "./trace";

/** Every class, by name. One from an earlier run stays until this run's has come, so that no view goes blank. */
export const charts = signal(new Map(savedTrace?.classes.map((info) => [info.name, new Chart(info)])));

const askedInRun = new Map<string, string>();

async function load(name: string, run: string): Promise<void> {
  askedInRun.set(name, run);
  const outcome = await call("class", { class: name });
  if ("ok" in outcome) charts.value = new Map(charts.value).set(name, new Chart(outcome.ok));
  else askedInRun.delete(name);
}

export function followClasses(): void {
  status.subscribe((now) => {
    for (const { name } of now?.classes ?? []) {
      if (now && askedInRun.get(name) !== now.run) void load(name, now.run);
    }
  });
}
