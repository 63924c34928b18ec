import type { Calls, Reply, Status } from "../protocol/calls";
import { token } from "./route";

export type Body<Name extends keyof Calls> = Calls[Name][0];
export type Answer<Name extends keyof Calls> = Calls[Name][1];

/** `refused` is the game's own answer. It is `silent` if it is there but stands still, as at a breakpoint. */
export interface Failure {
  error: string;
  kind: "refused" | "gone" | "locked" | "silent";
}

export type Outcome<T> = { ok: T } | Failure;

const STATUS_PATIENCE_MS = 2500;
/** The game begins a call within this time, or never. */
const DEADLINE_MS = 4000;
const PATIENCE_MS = 15_000;

/** What the game's clock is ahead of `performance.now()`. */
let clockLead: number | undefined;
/** The calls in progress, with their deadlines. */
const waiting = new Map<AbortController, number>();

/** While the game is silent, a call that it can no longer begin need not be waited for. */
function giveUpOverdue(): void {
  for (const [controller, deadline] of waiting) if (deadline < performance.now()) controller.abort();
}

export async function call<Name extends keyof Calls>(name: Name, body: Body<Name>): Promise<Outcome<Answer<Name>>> {
  const isStatus = name === "status";
  const controller = new AbortController();
  const deadline = performance.now() + DEADLINE_MS;
  const timer = setTimeout(() => controller.abort(), isStatus ? STATUS_PATIENCE_MS : PATIENCE_MS);
  const headers = new Headers({ Authorization: `Bearer ${token.value ?? ""}`, "Content-Type": "application/json" });
  if (!isStatus && clockLead !== undefined) headers.set("Statekit-Deadline", (deadline + clockLead).toFixed());
  waiting.set(controller, deadline);
  try {
    const request = { method: "POST", headers, body: JSON.stringify(body), signal: controller.signal };
    const response = await fetch(`/api/${name}`, request);
    const reply = (await response.json()) as Reply<Answer<Name>>;
    if ("error" in reply) return { ...reply, kind: response.status === 401 ? "locked" : "refused" };
    if (isStatus) clockLead = (reply.ok as Status).now - performance.now();
    return reply;
  } catch {
    if (!controller.signal.aborted) return { error: "The game is gone.", kind: "gone" };
    if (isStatus) giveUpOverdue();
    return { error: "The game did not answer. Unless it had begun this already, it never will.", kind: "silent" };
  } finally {
    clearTimeout(timer);
    waiting.delete(controller);
  }
}
