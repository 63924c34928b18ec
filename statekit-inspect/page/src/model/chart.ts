import type { ClassInfo, StateInfo } from "../protocol/classes";

/** A class's states as a tree, in which a state lies in its base, and a region in its host. */
export class Chart {
  private readonly byName: Map<string, StateInfo>;
  /** Each state, followed by those that lie in it. */
  readonly outline: { state: StateInfo; depth: number }[];

  constructor(readonly info: ClassInfo) {
    this.byName = new Map(info.states.map((state) => [state.name, state]));
    const within = (parent: string | null, depth: number): Chart["outline"] =>
      info.states
        .filter((state) => (state.base ?? state.host) === parent)
        .flatMap((state) => [{ state, depth }, ...within(state.name, depth + 1)]);
    this.outline = within(null, 0);
  }

  state(name: string | null): StateInfo | undefined {
    return name === null ? undefined : this.byName.get(name);
  }

  /** The state and those that it extends, nearest first. */
  lineage(name: string | null): string[] {
    const state = this.state(name);
    return state ? [state.name, ...this.lineage(state.base)] : [];
  }

  /** The region that a state belongs to, or `null` on the main line. */
  line(name: string): string | null {
    const root = this.state(this.lineage(name).at(-1) ?? null);
    return root?.region ? root.name : null;
  }

  /** The families that a line needs to be live, nearest first. */
  hosts(line: string | null): string[] {
    const host = this.state(line)?.host;
    return host ? [host, ...this.hosts(this.line(host))] : [];
  }

  /** How many objects are in each state or family, given those whose current state it is. */
  familyCounts(counts: Record<string, number>): Map<string, number> {
    const sums = new Map<string, number>();
    for (const [name, count] of Object.entries(counts)) {
      for (const family of this.lineage(name)) sums.set(family, (sums.get(family) ?? 0) + count);
    }
    return sums;
  }

  /** The style that gives a state the same colour in every view. */
  hue(name: string): string {
    return `hue-${this.info.states.findIndex((state) => state.name === name) % 10}`;
  }
}

/** A state's options, in words. */
export function traits(state: StateInfo): string[] {
  return [
    state.region ? "region" : state.abstract && "abstract",
    state.history && `${state.history} history`,
    state.uninterruptible && "uninterruptible",
  ].filter((trait) => typeof trait === "string");
}
