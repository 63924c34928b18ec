// Keeps the rows of a live list from moving while the user aims at one.

import { useRef, useState } from "preact/hooks";
import { status } from "./connection";

export interface Stillness {
  isStill: boolean;
  /** For the element around the list. */
  handlers: { onPointerMove: () => void; onPointerLeave: () => void };
}

/** In a paused game only the user's own step moves a row, and they want to see that. */
export function useStillness(): Stillness {
  const [isPointed, setPointed] = useState(false);
  return {
    isStill: isPointed && status.value?.paused === false,
    handlers: { onPointerMove: () => setPointed(true), onPointerLeave: () => setPointed(false) },
  };
}

/** The answer to a question as it was when the list became still. */
export function useHeld<T>(answer: T | undefined, question: string, isStill: boolean): T | undefined {
  const held = useRef({ answer, question });
  if (!isStill || held.current.question !== question || held.current.answer === undefined) {
    held.current = { answer, question };
  }
  return held.current.answer;
}
