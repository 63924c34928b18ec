import type { Calls, Reply } from "../protocol/calls";
import { token } from "./route";

export type Body<Name extends keyof Calls> = Calls[Name][0];
export type Answer<Name extends keyof Calls> = Calls[Name][1];

/** `refused` is the game's own answer. With `gone` and `locked`, it has not seen the call. */
export interface Failure {
  error: string;
  kind: "refused" | "gone" | "locked";
}

export type Outcome<T> = { ok: T } | Failure;

const PATIENCE_MS = 15_000;

export async function call<Name extends keyof Calls>(name: Name, body: Body<Name>): Promise<Outcome<Answer<Name>>> {
  try {
    const response = await fetch(`/api/${name}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token.value ?? ""}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const reply = (await response.json()) as Reply<Answer<Name>>;
    return "ok" in reply ? reply : { ...reply, kind: response.status === 401 ? "locked" : "refused" };
  } catch {
    return { error: "The game does not answer.", kind: "gone" };
  }
}
