import type { ClassInfo, Way } from "./classes";

export interface Transition {
  /** Rises with each transition of the run. */
  number: number;
  tick: number;
  time: number;
  class: string;
  id: string;
  from: string;
  to: string;
  way: Way;
  /** `sampled` is a change between two looks at an object, which may stand for several transitions. */
  cause: "goto" | "condition" | "timeout" | "rule" | "inspector" | "sampled";
  /** A condition's name, or the `file:line:column` of a call. */
  detail: string | null;
}

export interface History {
  /** Oldest first. */
  transitions: Transition[];
  /** Things to tell the user, such as that older transitions are gone, or that objects are sampled. */
  notes: string[];
}

/** Pauses the game at the end of a tick in which a matching transition was made. */
export interface Stop {
  class: string;
  /** `null` for any object. */
  id: string | null;
  /** A state or a family that is entered, or `null` for any transition. */
  state: string | null;
}

/**
 * A saved trace is one HTML file with the page's own script and style inline, and this as JSON in
 * `<script type="application/json" id="trace">`. When that element is there, the page asks nothing of any game.
 */
export interface Trace extends History {
  game: string;
  classes: ClassInfo[];
}
