import { useLayoutEffect, useState } from "preact/hooks";
import type { Calls } from "../protocol/calls";
import { call, type Answer, type Body } from "./call";
import { isConnected, run, status } from "./connection";

export interface Asked<Name extends keyof Calls> {
  /** The last answer, which may be to an earlier question. */
  last?: { body: Body<Name>; answer: Answer<Name> };
  /** The last answer to this very question. */
  answer?: Answer<Name>;
  error?: string;
}

/**
 * Asks the game at once, and again with each status but at most once in `periodMs`. With `Infinity`, it asks until it
 * has an answer from this run. A `null` body asks nothing.
 */
export function useAnswer<Name extends keyof Calls>(name: Name, body: Body<Name> | null, periodMs = 0): Asked<Name> {
  const question = JSON.stringify(body);
  const [last, setLast] = useState<Asked<Name>["last"]>();
  const [refusal, setRefusal] = useState<{ question: string; error: string }>();

  // A plain effect would wait for the next frame before it asked.
  useLayoutEffect(() => {
    if (body === null) return undefined;
    let isWanted = true;
    let notBefore = 0;
    const ask = async (): Promise<void> => {
      if (!isConnected.peek() || performance.now() < notBefore) return;
      notBefore = Infinity;
      const outcome = await call(name, body);
      if (!isWanted) return;
      notBefore = "ok" in outcome ? performance.now() + periodMs : 0;
      if ("ok" in outcome) {
        setLast({ body, answer: outcome.ok });
        setRefusal(undefined);
      } else if (outcome.kind === "refused") {
        setRefusal({ question, error: outcome.error });
      }
    };
    const unsubscribe = status.subscribe(() => void ask());
    return () => {
      isWanted = false;
      unsubscribe();
    };
  }, [name, question, periodMs, run.value]);

  return {
    last,
    answer: JSON.stringify(last?.body) === question ? last?.answer : undefined,
    error: refusal?.question === question ? refusal.error : undefined,
  };
}
