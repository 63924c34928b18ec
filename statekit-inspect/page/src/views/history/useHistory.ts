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
/** While the game runs, fewer are fetched. While it is paused, little but a step adds any. */
const RUNNING = { limit: 1000, periodMs: 400 };
const PAUSED = { limit: MOST_TRANSITIONS, periodMs: 1500 };

/** The history of the game or of the saved trace. While `isHeld`, the game is not asked. */
export function useHistory(scope: Scope, isHeld: boolean): { history?: History; error?: string } {
  const pausedTick = status.value?.paused ? status.value.tick : undefined;
  const { limit, periodMs } = pausedTick === undefined ? RUNNING : PAUSED;
  const { last, error } = useAnswer("history", savedTrace || isHeld ? null : { ...scope, limit }, periodMs, pausedTick);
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
