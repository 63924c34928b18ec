// Lays out each frame from the inside out.

import { graphlib } from "@dagrejs/dagre";
import type { Item, Link } from "./diagram";
import { add, shelve, turnSize, type Flow, type Point } from "./geometry";
import type { Leg } from "./legs";
import { layOutGroup, type Block, type Group, type Route } from "./routes";

/** An item with all that is in it. Every point is counted from the item's own corner. */
export interface Frame extends Block {
  item: Item;
  children: { frame: Frame; corner: Point }[];
  routes: Map<Leg, Route>;
}

const PADDING = 14;
const GROUP_GAP = 24;
const ASPECT = 1.2;
const BORDER = "border";

/** The siblings that arrows join. If any arrow meets the border, that group comes first. */
function groupsOf(frames: Frame[], legs: Leg[], flow: Flow): Group[] {
  const graph = new graphlib.Graph();
  const ids = new Map(frames.map(({ item }, index) => [item, `n${index}`]));
  const id = (item: Item | null): string => (item && ids.get(item)) ?? BORDER;
  graph.setNodes([BORDER, ...ids.values()]);
  for (const { tail, head } of legs) graph.setEdge(id(tail), id(head));
  return graphlib.alg.components(graph).flatMap((nodes) => {
    const members = new Set(nodes);
    const blocks = new Map(frames.filter(({ item }) => members.has(id(item))).map((frame) => [frame.item, frame]));
    const inner = legs.filter(({ tail }) => members.has(id(tail)));
    return blocks.size > 0 ? [layOutGroup(blocks, inner, flow)] : [];
  });
}

function layOutLeaf(item: Item, legs: Leg[], flow: Flow): Frame {
  const { width, height } = turnSize(item.size, flow);
  const arrows = Math.max(...(["tail", "head"] as const).map((end) => legs.filter((leg) => leg[end] === item).length));
  const room = item.kind === "state" ? Math.min(12 + arrows * 9, 160) : 0;
  return { item, width, height: Math.max(height, room), ports: new Map(), children: [], routes: new Map() };
}

/** `legsIn` gives the legs that run between the children of a frame. */
export function layOutFrame(item: Item, legsIn: Map<Item | null, Leg[]>, flow: Flow): Frame {
  if (item.children.length === 0) return layOutLeaf(item, legsIn.get(item.parent) ?? [], flow);

  const legs = legsIn.get(item) ?? [];
  const frames = item.children.map((child) => layOutFrame(child, legsIn, flow));
  const groups = groupsOf(frames, legs, flow);
  // Arrows run from this group to both borders, so nothing may stand before or after it.
  const band = legs.some(({ tail, head }) => !tail || !head) ? groups.shift() : undefined;
  const below = { x: 0, y: band ? band.height + GROUP_GAP : 0 };
  const placed = [
    ...(band ? [{ box: band, at: { x: 0, y: 0 } }] : []),
    ...shelve(groups, flow === "right" ? ASPECT : 1 / ASPECT, GROUP_GAP).map(({ box, at }) => ({
      box,
      at: add(at, below),
    })),
  ];

  const heading = turnSize(item.size, flow);
  const entries = [...(band?.routes ?? [])].flatMap(([leg, { points }]) => (leg.tail ? [] : (points[0]?.y ?? [])));
  // Arrows that flow down come in beside the heading, and not through it.
  const inset =
    flow === "right"
      ? { x: PADDING, y: Math.max(PADDING, heading.height + 4) }
      : { x: Math.max(PADDING, heading.width + 4), y: Math.max(PADDING, heading.height - Math.min(...entries)) };
  const width = Math.max(heading.width, inset.x + Math.max(...placed.map(({ box, at }) => at.x + box.width)) + PADDING);
  const height = Math.max(
    heading.height,
    inset.y + Math.max(...placed.map(({ box, at }) => at.y + box.height)) + PADDING,
  );

  const ports = new Map<Link, number>();
  const routes = new Map<Leg, Route>();
  const children: Frame["children"] = [];
  for (const { box, at } of placed) {
    const shift = (point: Point): Point => add(add(point, at), inset);
    for (const frame of frames) {
      const corner = box.corners.get(frame.item);
      if (corner) children.push({ frame, corner: shift(corner) });
    }
    for (const [leg, route] of box.routes) {
      const points = route.points.map(shift);
      const y = (leg.tail ? points.at(-1) : points[0])?.y ?? 0;
      if (!leg.tail) points.unshift({ x: 0, y });
      if (!leg.head) points.push({ x: width, y });
      if (!leg.tail || !leg.head) ports.set(leg.link, y);
      routes.set(leg, { points, label: route.label && shift(route.label) });
    }
  }
  return { item, width, height, ports, children, routes };
}
