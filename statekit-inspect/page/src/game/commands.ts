// What the page makes the game do.

import { signal } from "@preact/signals";
import type { Stop } from "../protocol/history";
import { call } from "./call";
import { isConnected, refresh, status } from "./connection";

/** Why the last command failed. It goes with the next one, and when the game is back. */
export const commandFailure = signal<string | undefined>(undefined);

async function command(...request: Parameters<typeof call<"pause" | "resume" | "step" | "stops">>): Promise<void> {
  const outcome = await call(...request);
  commandFailure.value = "error" in outcome ? outcome.error : undefined;
  await refresh();
}

export function togglePause(): void {
  void command(status.value?.paused ? "resume" : "pause", {});
}

export function step(): void {
  void command("step", {});
}

function isSame(a: Stop, b: Stop): boolean {
  return a.class === b.class && a.id === b.id && a.state === b.state;
}

export function hasStop(stop: Stop): boolean {
  return status.value?.stops.some((other) => isSame(other, stop)) ?? false;
}

export function toggleStop(stop: Stop): void {
  const others = status.value?.stops.filter((other) => !isSame(other, stop)) ?? [];
  void command("stops", { stops: hasStop(stop) ? others : [...others, stop] });
}

export function forgetFailuresOnReconnection(): void {
  isConnected.subscribe((now) => {
    if (now) commandFailure.value = undefined;
  });
}

/** Sets the stops again in a game that has restarted, as a debugger keeps its breakpoints. */
export function carryStopsOver(): void {
  let before = status.value;
  status.subscribe((now) => {
    const stops = before?.run === now?.run ? [] : (before?.stops ?? []);
    before = now;
    if (stops.length > 0) void command("stops", { stops });
  });
}
