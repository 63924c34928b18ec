// Has dagre put connected siblings into columns, with a lane for each leg through each column that it crosses.

import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from "@dagrejs/dagre";
import type { Item } from "./diagram";
import { turnSize, type Flow, type Size } from "./geometry";
import type { Leg } from "./legs";

/** The room of an item, or of a leg in one column. `y` is its middle. */
export interface Slot extends Size {
  y: number;
  column: Column;
  isLabel: boolean;
}

export interface Column {
  slots: Slot[];
  hasItems: boolean;
  x: number;
  width: number;
}

export interface Columns {
  columns: Column[];
  slots: Map<Item, Slot>;
  lanes: Map<Leg, Slot[]>;
}

export const LANE_GAP = 9;
const NO_SIZE = { width: 0, height: 0 };
const [ENTRY, EXIT] = ["entry", "exit"];

export function arrange(sizes: Map<Item, Size>, legs: Leg[], flow: Flow): Columns {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ rankdir: "LR", nodesep: 28, edgesep: LANE_GAP, ranksep: 20 });
  const ids = new Map([...sizes.keys()].map((item, index) => [item, `n${index}`]));
  const idOf = (item: Item | null, border: string): string => (item && ids.get(item)) ?? border;
  const labelSize = (leg: Leg): Size => (leg.hasLabel ? turnSize(leg.link.size, flow) : NO_SIZE);

  const nodes = [...sizes].map(([item, size]) => {
    const node: NodeLabel = { width: size.width, height: size.height };
    graph.setNode(idOf(item, ""), node);
    return { item, size, node };
  });

  if (legs.some((leg) => !leg.tail)) graph.setNode(ENTRY, { ...NO_SIZE });
  if (legs.some((leg) => !leg.head)) graph.setNode(EXIT, { ...NO_SIZE });
  const edges = legs.map((leg, index) => {
    const edge: EdgeLabel = { ...labelSize(leg), labelpos: "c", weight: leg.tail && leg.head ? 4 : 2 };
    graph.setEdge(idOf(leg.tail, ENTRY), idOf(leg.head, EXIT), edge, `e${index}`);
    return { leg, edge };
  });
  // These unseen edges keep the borders outside of every item, so that each leg has a lane all the way there.
  for (const id of ids.values()) if (graph.hasNode(ENTRY) && !graph.inEdges(id)?.length) graph.setEdge(ENTRY, id, {});
  for (const id of ids.values()) if (graph.hasNode(EXIT) && !graph.outEdges(id)?.length) graph.setEdge(id, EXIT, {});

  layout(graph, { useDynamic: false });

  const columns = new Map<number, Column>();
  const slotAt = ({ x = 0, y = 0 }: { x?: number; y?: number }, size: Size, holds: "item" | "label" | "line"): Slot => {
    const column = columns.get(x) ?? { slots: [], hasItems: false, x, width: 0 };
    const slot = { y, width: size.width, height: size.height, column, isLabel: holds === "label" };
    columns.set(x, column);
    column.slots.push(slot);
    column.hasItems ||= holds === "item";
    column.width = Math.max(column.width, size.width);
    return slot;
  };
  const slots = new Map(nodes.map(({ item, size, node }) => [item, slotAt(node, size, "item")]));
  const lanes = new Map(
    edges.map(({ leg, edge }) => {
      const lane = (edge.points ?? []).slice(1, -1).map((point) => {
        return leg.hasLabel && point.x === edge.x
          ? slotAt(point, labelSize(leg), "label")
          : slotAt(point, NO_SIZE, "line");
      });
      return [leg, lane];
    }),
  );
  return { columns: [...columns.values()].sort((a, b) => a.x - b.x), slots, lanes };
}
