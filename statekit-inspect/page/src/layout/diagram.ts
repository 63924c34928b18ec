// What is drawn for a class, and how large each thing is, before anything has a place.

import { traits, type Chart } from "../model/chart";
import { plural } from "../model/format";
import type { Edge, StateInfo } from "../protocol/classes";
import type { Size } from "./geometry";

export interface Item {
  /**
   * The last three are pills that stand beside each state that needs one, which spares the graph many long arrows. A
   * `proxy` names a state that has too many arrows already.
   */
  kind: "root" | "state" | "any" | "pop" | "proxy";
  state?: StateInfo;
  title: string;
  /** The small lines under the title: its options, and the transitions to itself. */
  notes: string[];
  /** Why the object may come here without an arrow: it is the initial state, or a family's default. */
  entry?: string;
  /** Of the title and notes, which are the heading of a frame. */
  size: Size;
  parent: Item | null;
  children: Item[];
}

/** One arrow, for all the edges with the same ends and way. A table's rules have one of their own. */
export interface Link {
  from: Item;
  to: Item;
  edges: Edge[];
  lines: string[];
  size: Size;
}

export interface Diagram {
  root: Item;
  links: Link[];
  /** The initial state, then the defaults. */
  entries: Item[];
  /** There are more than `MOST_ARROWS`, so there are no links. */
  isCrowded: boolean;
}

export type Measure = (text: string, style: "title" | "note") => number;

export const LINE_HEIGHT = 14;
export const TITLE_HEIGHT = 30;
/** The room beside a family's title for the button that folds it. */
export const FOLDER_WIDTH = 16;
/** More would take many seconds to lay out. */
export const MOST_ARROWS = 1000;
const MOST_ARROWS_AT_A_STATE = 16;
const MOST_LINES = 4;
const MOST_CHARACTERS = 32;

function linesOf(edges: Edge[]): string[] {
  const all = edges.map(({ label, way }) => {
    const text = label.length > MOST_CHARACTERS ? `${label.slice(0, MOST_CHARACTERS - 1)}…` : label;
    return way === "push" || way === "replace" ? `${text} (${way})` : text;
  });
  const lines = [...new Set(all)];
  if (lines.length <= MOST_LINES) return lines;
  return [...lines.slice(0, MOST_LINES - 1), `and ${lines.length - MOST_LINES + 1} more`];
}

function widest(lines: string[], measure: Measure): number {
  return Math.max(0, ...lines.map((line) => measure(line, "note")));
}

function addItem(parent: Item | null, fields: Omit<Item, "parent" | "children">): Item {
  const item = { ...fields, parent, children: [] };
  parent?.children.push(item);
  return item;
}

/** The item of each state. That of a folded family also stands for every state in it. */
function addStates(root: Item, chart: Chart, folded: ReadonlySet<string>, measure: Measure): Map<string | null, Item> {
  const items = new Map<string | null, Item>();
  for (const { state } of chart.outline) {
    const { name } = state;
    const parent = items.get(state.base ?? state.host) ?? root;
    if (folded.has(parent.title)) {
      items.set(name, parent);
      continue;
    }
    const inside = chart.inside(name).length;
    const loops = chart.info.edges.filter(({ from, to }) => from === name && to === name);
    const options = [...traits(state), ...(folded.has(name) ? [plural(inside, "state")] : [])];
    const notes = [options.join(" · "), ...linesOf(loops).map((line) => `↻ ${line}`)].filter(Boolean);
    const size = {
      width: Math.max(48, measure(name, "title"), widest(notes, measure)) + 26 + (inside > 0 ? FOLDER_WIDTH : 0),
      height: TITLE_HEIGHT + notes.length * LINE_HEIGHT,
    };
    items.set(name, addItem(parent, { kind: "state", state, title: name, notes, size }));
  }
  return items;
}

function markEntries({ info }: Chart, items: Map<string | null, Item>): Item[] {
  const reasons = [
    { name: info.initial, reason: "The initial state" },
    ...info.states.map((family) => ({ name: family.default, reason: `The default of ${family.name}` })),
  ];
  return reasons.flatMap(({ name, reason }) => {
    const item = items.get(name);
    if (item?.title === name) item.entry ??= reason;
    return item ?? [];
  });
}

/** The edges with the same ends and way. An end is missing for any state, and for a pop. */
interface Bundle {
  from?: Item;
  to?: Item;
  edges: Edge[];
}

function bundlesOf(edges: Edge[], items: Map<string | null, Item>): Bundle[] {
  const bundles = new Map<string, Bundle>();
  for (const edge of edges) {
    const [from, to] = [items.get(edge.from), items.get(edge.to)];
    if (from && from === to) continue;
    const key = JSON.stringify([from?.title, to?.title, edge.way, edge.kind === "rule"]);
    bundles.set(key, { from, to, edges: [...(bundles.get(key)?.edges ?? []), edge] });
  }
  return [...bundles.values()];
}

function linksOf(root: Item, bundles: Bundle[], measure: Measure): Link[] {
  const pill = (kind: Item["kind"], title: string, beside: Item | undefined): Item => {
    const size = { width: measure(title, "note") + 18, height: 20 };
    return addItem(beside?.parent ?? root, { kind, title, notes: [], size });
  };
  const arrowsAt = new Map<Item, number>();
  const load = (item: Item): number => arrowsAt.get(item) ?? 0;

  return bundles.map(({ edges, ...ends }) => {
    let from = ends.from ?? pill("any", "any state", ends.to);
    let to = ends.to ?? pill("pop", "pop", from);
    if (ends.from && load(to) >= MOST_ARROWS_AT_A_STATE) to = pill("proxy", to.title, from);
    else if (ends.to && load(from) >= MOST_ARROWS_AT_A_STATE) from = pill("proxy", from.title, to);
    arrowsAt.set(from, load(from) + 1).set(to, load(to) + 1);

    const lines = linesOf(edges);
    const size = { width: widest(lines, measure) + 10, height: lines.length * LINE_HEIGHT + 4 };
    return { from, to, edges, lines, size };
  });
}

export function diagramOf(chart: Chart, folded: ReadonlySet<string>, measure: Measure): Diagram {
  const root = addItem(null, { kind: "root", title: "", notes: [], size: { width: 0, height: 0 } });
  const items = addStates(root, chart, folded, measure);
  const bundles = bundlesOf(chart.info.edges, items);
  const isCrowded = bundles.length > MOST_ARROWS;
  const links = isCrowded ? [] : linksOf(root, bundles, measure);
  return { root, links, entries: markEntries(chart, items), isCrowded };
}
