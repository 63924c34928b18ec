import type { ClassInfo, Way } from "./classes";

export interface Moment {
  tick: number;
  time: number;
}

export interface Transition extends Moment {
  /** Rises with each transition of the run. */
  number: number;
  /** That of the same object's last one. */
  previous: number | null;
  class: string;
  id: string;
  /** Both are compiled states. */
  from: string;
  to: string;
  fromAuthored: string | null;
  /** The authored state of the main line afterwards, whichever line has moved. */
  authored: string | null;
  /** The state of each live line afterwards, the main one first. */
  states: string[];
  /** Those of them in regions that have opened or woken with it. */
  opened: string[];
  way: Way;
  /** `sampled` is a change between two looks at an object, which may stand for several transitions. */
  cause: "goto" | "condition" | "timeout" | "rule" | "inspector" | "sampled";
  /** A condition's name, or a rule's verb. */
  detail: string | null;
  /** The cause in a few words. For a call, its `file:line:column`. */
  why: string;
  /** What a search goes through beside the id, in lower case. */
  words: string;
}

export interface History {
  /** Oldest first. */
  transitions: Transition[];
  /** How many there are, with the older ones that the limit has left out. */
  total: number;
  record: {
    /** Before this, each object keeps only its last few. `null` while all are kept. */
    wholeSince: Moment | null;
    /** The last tick before or in which some may have been missed. */
    lastGap: number | null;
  };
  /** Things to tell the user, such as that ids repeat. */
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
  /** The filter that its transitions have passed, and the number of the one that was picked. */
  filter: string;
  picked: number | null;
  classes: ClassInfo[];
}
