// What is drawn for a class, and how large each thing is, before anything has a place.

import { traits, type Chart } from "../model/chart";
import type { Edge, StateInfo } from "../protocol/classes";
import type { Size } from "./geometry";

export interface Item {
  /** `any` and `pop` stand beside each state that needs one, which spares the graph many long arrows. */
  kind: "root" | "state" | "any" | "pop" | "initial" | "default";
  state?: StateInfo;
  title: string;
  /** The small lines under the title: its options, and the transitions to itself. */
  notes: string[];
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
}

export type Measure = (text: string, style: "title" | "note") => number;

export const LINE_HEIGHT = 14;
export const TITLE_HEIGHT = 32;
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

function bundles(edges: Edge[]): [Edge, ...Edge[]][] {
  const byEnds = new Map<string, [Edge, ...Edge[]]>();
  for (const edge of edges) {
    const key = JSON.stringify([edge.from, edge.to, edge.way]);
    byEnds.set(key, [...(byEnds.get(key) ?? []), edge]);
  }
  return [...byEnds.values()];
}

export function diagramOf(chart: Chart, measure: Measure): Diagram {
  const widest = (lines: string[]): number => Math.max(0, ...lines.map((line) => measure(line, "note")));
  const newItem = (parent: Item | null, kind: Item["kind"], title: string, size: Size): Item => {
    const item = { kind, title, notes: [], size, parent, children: [] };
    parent?.children.push(item);
    return item;
  };
  const dot = (parent: Item | null, kind: Item["kind"]): Item => newItem(parent, kind, "", { width: 12, height: 12 });
  const pill = (parent: Item | null, kind: Item["kind"], title: string): Item =>
    newItem(parent, kind, title, { width: widest([title]) + 18, height: 20 });

  const root = newItem(null, "root", "", { width: 0, height: 0 });
  const items = new Map<string | null, Item>();
  for (const { state } of chart.outline) {
    const loops = chart.info.edges.filter(({ from, to }) => from === state.name && to === state.name);
    const notes = [traits(state).join(" · "), ...linesOf(loops).map((line) => `↻ ${line}`)].filter(Boolean);
    const size = {
      width: Math.max(52, measure(state.name, "title"), widest(notes)) + 28,
      height: TITLE_HEIGHT + notes.length * LINE_HEIGHT,
    };
    const item = newItem(items.get(state.base ?? state.host) ?? root, "state", state.name, size);
    items.set(state.name, Object.assign(item, { state, notes }));
  }

  const links: Link[] = [];
  const link = (from: Item, to: Item, edges: Edge[] = []): void => {
    const lines = linesOf(edges);
    const size = { width: lines.length && widest(lines) + 10, height: lines.length && lines.length * LINE_HEIGHT + 4 };
    links.push({ from, to, edges, lines, size });
  };

  const initial = items.get(chart.info.initial);
  if (initial) link(dot(initial.parent, "initial"), initial);
  for (const family of items.values()) {
    const entered = items.get(family.state?.default ?? null);
    if (entered && entered !== family && (entered !== initial || entered.parent !== family)) {
      link(dot(family, "default"), entered);
    }
  }
  for (const edges of bundles(chart.info.edges)) {
    const [from, to] = [items.get(edges[0].from), items.get(edges[0].to)];
    if (from && from === to) continue;
    const frame = (from ?? to)?.parent ?? root;
    link(from ?? pill(frame, "any", "any state"), to ?? pill(frame, "pop", "pop"), edges);
  }
  return { root, links };
}
