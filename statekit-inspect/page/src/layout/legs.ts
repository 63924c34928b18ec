// dagre cannot end an arrow at a frame. So each frame is laid out by itself, and an arrow is cut into one leg for each
// frame that it runs through.

import { graphlib } from "@dagrejs/dagre";
import type { Diagram, Item, Link } from "./diagram";

/** Always runs with the flow. A `null` end is the frame's own border. */
export interface Leg {
  link: Link;
  tail: Item | null;
  head: Item | null;
  hasLabel: boolean;
}

export interface Course {
  link: Link;
  legs: Leg[];
  /** The arrow points against the flow, so its legs run from its target to its source. */
  isReversed: boolean;
}

function ancestry(item: Item): Item[] {
  return item.parent ? [...ancestry(item.parent), item] : [item];
}

/** The frames that lead to each end, from the first in which the two differ. One is empty if it holds the other. */
function branches({ from, to }: Link): [Item[], Item[]] {
  const [source, target] = [ancestry(from), ancestry(to)];
  const shared = source.filter((item, depth) => item === target[depth]).length;
  return [source.slice(shared), target.slice(shared)];
}

/** Tells which arrows between siblings must run backwards: in each cycle, those that lead back towards its entry. */
function backwardTest({ links, entries }: Diagram): (from: Item, to: Item) => boolean {
  const graph = new graphlib.Graph<never, never, never>();
  const ids = new Map<Item, string>();
  const id = (item: Item): string => {
    const name = ids.get(item) ?? `n${ids.size}`;
    ids.set(item, name);
    return name;
  };

  for (const link of links) {
    const [[from], [to]] = branches(link);
    if (from && to) graph.setEdge(id(from), id(to));
  }

  const distance = new Map<string, number>();
  for (const start of [...entries.flatMap(ancestry).map(id), ...graph.nodes()]) {
    // A set visits what is added to it meanwhile, which makes this a search by breadth.
    const reached = new Set(distance.has(start) ? [] : [start]);
    for (const node of reached) {
      distance.set(node, distance.size);
      for (const next of graph.successors(node) ?? []) if (!distance.has(next)) reached.add(next);
    }
  }
  const cycle = new Map(graphlib.alg.tarjan(graph).flatMap((nodes) => nodes.map((node) => [node, nodes] as const)));
  return (from, to) =>
    cycle.get(id(from)) === cycle.get(id(to)) && (distance.get(id(from)) ?? 0) > (distance.get(id(to)) ?? 0);
}

export function coursesOf(diagram: Diagram): Course[] {
  const isBackward = backwardTest(diagram);
  return diagram.links.map((link) => {
    const [source, target] = branches(link);
    const isReversed = source[0] !== undefined && target[0] !== undefined && isBackward(source[0], target[0]);
    const [[tail = null, ...outOf], [head = null, ...into]] = isReversed ? [target, source] : [source, target];
    const legs = [
      ...outOf.toReversed().map((item) => ({ link, tail: item, head: null, hasLabel: false })),
      { link, tail, head, hasLabel: true },
      ...into.map((item) => ({ link, tail: null, head: item, hasLabel: false })),
    ];
    return { link, legs, isReversed };
  });
}
