import type { ClassInfo, StateInfo } from "../protocol/classes";

/** As many as `theme.css` has. */
const HUES = 12;

/** A class's states as a tree, in which a state lies in its base, and a region in its host. */
export class Chart {
  private readonly byName: Map<string, StateInfo>;
  private readonly children = new Map<string | null, StateInfo[]>();
  /** Abstract states come last, since they are seldom shown in colour. */
  private readonly hueOrder: string[];
  /** Each state, followed by those that lie in it. */
  readonly outline: { state: StateInfo; depth: number }[];

  constructor(readonly info: ClassInfo) {
    this.byName = new Map(info.states.map((state) => [state.name, state]));
    for (const state of info.states) {
      for (const alias of state.authored?.aliases ?? []) this.byName.set(alias, state);
      const parent = state.base ?? state.host;
      this.children.set(parent, [...(this.children.get(parent) ?? []), state]);
    }
    this.hueOrder = info.states.toSorted((a, b) => Number(a.abstract) - Number(b.abstract)).map(({ name }) => name);
    this.outline = this.inside(null).map((state) => ({ state, depth: this.around(state.name).length }));
  }

  state(name: string | null): StateInfo | undefined {
    return name === null ? undefined : this.byName.get(name);
  }

  /** What an authored state is called now. An object in one that the table lacks acts as its compiled state. */
  today(authored: string | null, compiled: string): string {
    return this.state(authored)?.name ?? compiled;
  }

  /** The state and those that it extends, nearest first. */
  lineage(name: string | null): string[] {
    const state = this.state(name);
    return state ? [state.name, ...this.lineage(state.base)] : [];
  }

  /** The families and hosts that a state lies in, nearest first. */
  around(name: string): string[] {
    const state = this.state(name);
    const parent = state?.base ?? state?.host;
    return parent ? [parent, ...this.around(parent)] : [];
  }

  /** The states that lie in a family or a host, or with `null` in the class. */
  inside(name: string | null): StateInfo[] {
    return this.children.get(name)?.flatMap((state) => [state, ...this.inside(state.name)]) ?? [];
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
      const families = new Set([...this.lineage(name), ...this.lineage(this.state(name)?.authored?.runs ?? null)]);
      for (const family of families) sums.set(family, (sums.get(family) ?? 0) + count);
    }
    return sums;
  }

  /** The style that gives a state the same colour in every view. */
  hue(name: string): string {
    return `hue-${this.hueOrder.indexOf(this.today(name, name)) % HUES}`;
  }
}

/** The options that change how a state behaves, in words. */
export function traits(state: StateInfo): string[] {
  return [
    state.authored && "authored",
    state.region && "region",
    state.history && `${state.history} history`,
    state.uninterruptible && "uninterruptible",
  ].filter((trait) => typeof trait === "string");
}
