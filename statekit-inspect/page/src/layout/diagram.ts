// What is drawn for a class, and how large each thing is, before anything has a place.

import { traits, type Chart } from "../model/chart";
import { plural } from "../model/format";
import type { Edge, StateInfo } from "../protocol/classes";
import type { Size } from "./geometry";

export interface Item {
  /** `any` and `pop` stand beside each state that needs one, which spares the graph many long arrows. */
  kind: "root" | "state" | "any" | "pop";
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

/** One arrow, for all the edges with the same ends and way. */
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
}

export type Measure = (text: string, style: "title" | "note") => number;

export const LINE_HEIGHT = 14;
export const TITLE_HEIGHT = 30;
/** The room beside a family's title for the button that folds it. */
export const FOLDER_WIDTH = 16;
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

export function diagramOf(chart: Chart, folded: ReadonlySet<string>, measure: Measure): Diagram {
  const root = addItem(null, { kind: "root", title: "", notes: [], size: { width: 0, height: 0 } });
  const items = addStates(root, chart, folded, measure);

  const bundles = new Map<string, { from?: Item; to?: Item; edges: Edge[] }>();
  for (const edge of chart.info.edges) {
    const [from, to] = [items.get(edge.from), items.get(edge.to)];
    if (from && from === to) continue;
    const key = JSON.stringify([from?.title, to?.title, edge.way]);
    bundles.set(key, { from, to, edges: [...(bundles.get(key)?.edges ?? []), edge] });
  }

  const links = [...bundles.values()].map(({ from, to, edges }): Link => {
    const pill = (kind: Item["kind"], title: string): Item =>
      addItem((from ?? to)?.parent ?? root, {
        kind,
        title,
        notes: [],
        size: { width: measure(title, "note") + 18, height: 20 },
      });
    const lines = linesOf(edges);
    const size = { width: widest(lines, measure) + 10, height: lines.length * LINE_HEIGHT + 4 };
    return { from: from ?? pill("any", "any state"), to: to ?? pill("pop", "pop"), edges, lines, size };
  });
  return { root, links, entries: markEntries(chart, items) };
}
