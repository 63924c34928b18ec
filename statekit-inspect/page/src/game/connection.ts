// Asks the game for its status, again and again.

import { batch, computed, signal } from "@preact/signals";
import type { Status } from "../protocol/calls";
import { call, type Failure } from "./call";
import { token } from "./route";

const PERIOD_MS = 200;
const RETRY_MS = 700;

/** The last status that came. It stays while the game is gone. */
export const status = signal<Status | null>(null);
/** Why the last call for a status failed, if it did. */
export const outage = signal<Failure | null>(null);
export const isConnected = computed(() => status.value !== null && outage.value === null);
export const run = computed(() => status.value?.run);

let asked = 0;
let timer: number | undefined;

/** Asks now, which also refreshes every view. */
export async function refresh(): Promise<void> {
  clearTimeout(timer);
  const turn = ++asked;
  const outcome = token.value
    ? await call("status", {})
    : ({ error: "This address has no token.", kind: "locked" } as const);
  if (turn !== asked) return;
  batch(() => {
    outage.value = "ok" in outcome ? null : outcome;
    if ("ok" in outcome) status.value = outcome.ok;
  });
  timer = window.setTimeout(() => void refresh(), "ok" in outcome ? PERIOD_MS : RETRY_MS);
}

export function connect(): void {
  token.subscribe(() => void refresh());
}
