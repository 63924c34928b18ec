export type Way = "goto" | "push" | "replace" | "pop";

export interface ClassInfo {
  name: string;
  /** Nearest first. */
  parents: string[];
  initial: string;
  /** In the order of declaration, inherited ones first. */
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
}

/** A transition that can be seen in the source. */
export interface Edge {
  /** A state or a family, or `null` for a global block: any state. */
  from: string | null;
  /** `null` for a pop. */
  to: string | null;
  way: Way;
  kind: "condition" | "after" | "call" | "timer";
  /** Such as `when sees_player`, `after 2.0`, `interact()` or `timer blink`. */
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
