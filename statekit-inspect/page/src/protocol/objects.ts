import type { Way } from "./classes";

export interface ObjectQuery {
  class: string;
  /** A part of the id. An object with exactly this id comes first, and those of subclasses are found too. */
  id?: string;
  /** A state or a family, on any live line. */
  state?: string;
  /** Leaves out the states that extend it. */
  exact?: boolean;
  /** The least time in that state or family, or with none in the main line's state. */
  minSeconds?: number;
  /** `game` is the order in which the game lists them. */
  order?: "game" | "longest";
  offset: number;
  /** At most 500. */
  limit: number;
}

export interface ObjectList {
  /** How many objects match. */
  total: number;
  rows: ObjectRow[];
  /** As in `ClassSummary`, but of the same moment as the rows. */
  counts: Record<string, number>;
}

export interface ObjectRow {
  class: string;
  id: string;
  /** The main line's current state, then that of each live region. */
  states: string[];
  /** The time that `minSeconds` is about. */
  seconds: number;
  /** It was there already when it was first seen, so the true time may be longer. */
  atLeast: boolean;
}

export interface LiveObject {
  class: string;
  id: string;
  /** What a table knows it by. */
  idField: string | null;
  tick: number;
  /** The whole object's `{:#?}`, or `null` if it is not `Debug`. */
  fields: string | null;
  /** The main line's current state, then the stack from its top, then the regions. */
  members: Member[];
  /** The timer functions that are running. */
  timers: { name: string; left: number; length: number; repeats: boolean }[];
  /** The switchable functions that are off. */
  disabled: string[];
  /** What each history remembers. */
  histories: { family: string; state: string }[];
  /** The automatic transitions, in the order in which `update` tries them. */
  candidates: Candidate[];
}

/** A state that is current or paused. */
export interface Member {
  state: string;
  /** The state that a designer's table has added to it, if it is in one. */
  authored: string | null;
  /** `null` on the main line. */
  region: string | null;
  paused: boolean;
  /** How long a current one has been so, as in `ObjectRow`. */
  seconds: number;
  atLeast: boolean;
  /** Outermost family first. `text` is the data's `{:#?}`, or `null` if it is not `Debug`. */
  data: { state: string; text: string | null }[];
  /** What the `after` of each of its families has counted. */
  afters: { state: string; elapsed: number }[];
  /** The label, then each latent function that it waits for. Empty if no code is left to run. */
  code: Wait[];
  /** The lasting locals as text, if there are any and they are `Debug`. */
  locals: string | null;
}

export interface Wait {
  script: string;
  /** Counted from 1; 0 is the start of the script. */
  wait: number;
  /** The seconds that a `sleep` or a `within` has counted. */
  elapsed: number | null;
  /** The function that a `called!` waits for, and whether that has been called. */
  event: { name: string; called: boolean } | null;
  file: string;
  line: number;
  /** That line, if the game can read the file. */
  source: string | null;
}

export interface Candidate {
  /** As in `Edge`. */
  label: string;
  /** Such as `Monster.Idle`. */
  block: string;
  way: Way;
  /** `null` for a pop, and for a condition that picks its target and has picked none. */
  to: string | null;
  /** Where the version of a condition is, and its text if the game can read the file. */
  written: { file: string; line: number; source: string | null } | null;
  outcome:
    | { kind: "holds" }
    | { kind: "fails" }
    // A length that is no constant is `null` until the `after` first counts.
    | { kind: "counting"; elapsed: number; length: number | null }
    | { kind: "skipped"; reason: string };
}
