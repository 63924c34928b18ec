export type Way = "goto" | "push" | "replace" | "pop";

export interface ClassInfo {
  name: string;
  /** Nearest first. */
  parents: string[];
  initial: string;
  /** The table whose states and rules are among these. */
  table: string | null;
  /** In the order of declaration, inherited ones first and authored ones last. */
  states: StateInfo[];
  edges: Edge[];
}

export interface StateInfo {
  name: string;
  /** The first paragraph of its docs. */
  summary: string;
  /** The state that it extends. A state that others extend is a family, and may be current itself unless abstract. */
  base: string | null;
  declaredIn: string;
  abstract: boolean;
  /** What `goto` enters for an abstract state. */
  default: string | null;
  /** It is the root of a parallel region. */
  region: boolean;
  /** The family that a region is live in, or `null` if it always is. */
  host: string | null;
  history: "shallow" | "deep" | null;
  uninterruptible: boolean;
  hasData: boolean;
  /** A table adds it. It `runs` the code of that compiled state. */
  authored?: { runs: string; aliases: string[] };
  /** The transitions that are written for it and above it, in the order in which they are looked up. */
  waysOut: WayOut[];
}

/** Its `to` is also `null` for a condition that picks its target. */
export interface WayOut extends Edge {
  /** Why it is not taken in this state. */
  hindrance?: string;
}

/** A transition that can be seen in the source or in a table. */
export interface Edge {
  /** A state or a family, or `null` for a global block: any state. */
  from: string | null;
  /** `null` for a pop. */
  to: string | null;
  way: Way;
  kind: "condition" | "after" | "call" | "timer" | "rule";
  /** Such as `when sees_player`, `after 2.0`, `interact()`, `timer blink` or `on kick`. */
  label: string;
}

/** Which version of one function runs in a state. */
export interface Version {
  name: string;
  kind: "function" | "label" | "latent";
  /** The state ignores it. */
  ignored: boolean;
  /** Such as `Monster.Idle`, or `Monster` for a global one: the block that runs, then those that `super` reaches. */
  blocks: string[];
}
