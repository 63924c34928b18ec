import { useMemo } from "preact/hooks";
import { status } from "../../game/connection";
import { savedTrace } from "../../game/trace";
import { useAnswer } from "../../game/useAnswer";
import type { History } from "../../protocol/history";

/** Whose transitions: everyone's, a class's, or one object's. */
export interface Scope {
  class?: string;
  id?: string;
}

export const MOST_TRANSITIONS = 5000;
/** While the game runs, fewer are fetched, and less often than the status. */
const LIVE_TRANSITIONS = 1000;
const LIVE_PERIOD_MS = 400;

/** The history of the game or of the saved trace. While `isHeld`, the game is not asked. */
export function useHistory(scope: Scope, isHeld: boolean): { history?: History; error?: string } {
  const limit = status.value?.paused ? MOST_TRANSITIONS : LIVE_TRANSITIONS;
  const { last, error } = useAnswer("history", (savedTrace ?? isHeld) ? null : { ...scope, limit }, LIVE_PERIOD_MS);
  const saved = useMemo(
    () =>
      savedTrace && {
        notes: savedTrace.notes,
        transitions: savedTrace.transitions.filter(
          (transition) =>
            (scope.class ?? transition.class) === transition.class && (scope.id ?? transition.id) === transition.id,
        ),
      },
    [scope.class, scope.id],
  );
  const isOfScope = last?.body.class === scope.class && last?.body.id === scope.id;
  return { history: saved ?? (isOfScope ? last?.answer : undefined), error };
}
