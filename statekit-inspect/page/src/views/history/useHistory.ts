import { useMemo } from "preact/hooks";
import { isA } from "../../game/charts";
import { status } from "../../game/connection";
import { savedTrace } from "../../game/trace";
import { useAnswer } from "../../game/useAnswer";
import { clock, count } from "../../model/format";
import { hasWords } from "../../model/transitions";
import type { History, Transition } from "../../protocol/history";

/** Whose transitions: everyone's, those of a class with its subclasses, or one object's. */
export interface Scope {
  class?: string;
  id?: string;
}

export interface Found {
  history?: History;
  /** The game has not answered this very search, so the history is only what the page had of it. */
  isPartial: boolean;
  error?: string;
}

/** While the game runs, fewer are fetched. While it is paused, little but a step adds any. */
const RUNNING = { limit: 1000, periodMs: 400 };
const PAUSED = { limit: 5000, periodMs: 1500 };

function isInScope(transition: Transition, { class: name, id }: Scope): boolean {
  if (name === undefined) return true;
  return id === undefined ? isA(transition.class, name) : transition.class === name && transition.id === id;
}

/** The history of the game or of the saved trace. While `isHeld`, the game is not asked. */
export function useHistory(scope: Scope, find: string, isHeld: boolean): Found {
  const pausedTick = status.value?.paused ? status.value.tick : undefined;
  const { limit, periodMs } = pausedTick === undefined ? RUNNING : PAUSED;
  const body = savedTrace || isHeld ? null : { ...scope, find, limit };
  const { last, error } = useAnswer("history", body, find ? PAUSED.periodMs : periodMs, pausedTick);
  const isAnswered = last?.body.find === find;
  const history = useMemo(() => {
    const known = savedTrace ?? last?.answer;
    if (!known || isAnswered) return known;
    const transitions = known.transitions.filter((it) => isInScope(it, scope) && hasWords(it, find));
    return { ...known, transitions, total: transitions.length };
  }, [last, find]);
  return { history, isPartial: !savedTrace && !isAnswered, error };
}

/** What a history leaves out, and where the game's record begins. */
export function extentOf({ transitions, total, record: { wholeSince, lastGap } }: History): string {
  const cut = `These are the newest ${count(transitions.length)} of ${count(total)}.`;
  const notes = total > transitions.length ? [cut] : [];
  if (wholeSince) {
    const moment = `tick ${count(wholeSince.tick)} (${clock(wholeSince.time, 0)})`;
    notes.push(
      `The record begins at ${moment}. Of the time before, each object keeps its last few, which a filter finds.`,
    );
  } else if (lastGap === null) {
    notes.push("The record begins with the game’s first tick.");
  }
  if (lastGap !== null && lastGap >= (wholeSince?.tick ?? 0)) {
    notes.push(
      `The record is whole only after tick ${count(lastGap)}: until then no page was open, or too much happened.`,
    );
  }
  return notes.join(" ");
}
