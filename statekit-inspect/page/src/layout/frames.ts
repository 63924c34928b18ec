// Lays out each frame from the inside out.

import { graphlib } from "@dagrejs/dagre";
import type { Item, Link } from "./diagram";
import { add, shelve, turnSize, type Flow, type Point, type Size } from "./geometry";
import type { Leg } from "./legs";
import { layOutGroup, type Group, type Route } from "./routes";

/** An item with all that is in it. Points are counted from its own corner, and are still to be turned for its flow. */
export interface Frame {
  item: Item;
  flow: Flow;
  size: Size;
  ports: Map<Link, number>;
  children: { frame: Frame; corner: Point }[];
  routes: Map<Leg, Route>;
}

export interface Plan {
  /** The legs that run between the children of each frame. */
  legsIn: Map<Item | null, Leg[]>;
  /** The flow in a frame that holds no other and that no arrow runs through, which need not be its parent's. */
  innermost: Flow;
}

const PADDING = 18;
const GROUP_GAP = 24;
const ASPECT = 1.2;
const BORDER = "border";

/** The siblings that arrows join. If any arrow meets the border, that group comes first. */
function groupsOf(frames: Frame[], legs: Leg[], flow: Flow): Group[] {
  const graph = new graphlib.Graph<never, never, never>();
  const ids = new Map(frames.map(({ item }, index) => [item, `n${index}`]));
  const id = (item: Item | null): string => (item && ids.get(item)) ?? BORDER;
  graph.setNodes([BORDER, ...ids.values()]);
  for (const { tail, head } of legs) graph.setEdge(id(tail), id(head));
  const framesById = new Map(frames.map((frame) => [id(frame.item), frame]));
  return graphlib.alg.components(graph).flatMap((nodes) => {
    const members = nodes
      .flatMap((node) => framesById.get(node) ?? [])
      .sort((a, b) => frames.indexOf(a) - frames.indexOf(b));
    const blocks = new Map(members.map(({ item, size, ports }) => [item, { ...turnSize(size, flow), ports }]));
    const inner = legs.filter(({ tail }) => nodes.includes(id(tail)));
    return blocks.size > 0 ? [layOutGroup(blocks, inner, flow)] : [];
  });
}

function layOutLeaf(item: Item, legs: Leg[], flow: Flow): Frame {
  const { width, height } = turnSize(item.size, flow);
  const arrows = Math.max(...(["tail", "head"] as const).map((end) => legs.filter((leg) => leg[end] === item).length));
  const room = item.kind === "state" ? Math.min(12 + arrows * 9, 160) : 0;
  const size = turnSize({ width, height: Math.max(height, room) }, flow);
  return { item, flow, size, ports: new Map(), children: [], routes: new Map() };
}

function mayTurn(item: Item, legs: Leg[]): boolean {
  const staysInside = ({ tail, head, link }: Leg): boolean =>
    Boolean(tail && head) || [link.from, link.to].includes(item);
  return item.children.every((child) => child.children.length === 0) && legs.every(staysInside);
}

export function layOutFrame(item: Item, outerFlow: Flow, plan: Plan): Frame {
  if (item.children.length === 0) return layOutLeaf(item, plan.legsIn.get(item.parent) ?? [], outerFlow);

  const legs = plan.legsIn.get(item) ?? [];
  const flow = mayTurn(item, legs) ? plan.innermost : outerFlow;
  const frames = item.children.map((child) => layOutFrame(child, flow, plan));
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
  const corners = new Map<Item, Point>();
  for (const { box, at } of placed) {
    const shift = (point: Point): Point => add(add(point, at), inset);
    for (const [child, corner] of box.corners) corners.set(child, shift(corner));
    for (const [leg, route] of box.routes) {
      const points = route.points.map(shift);
      const y = (leg.tail ? points.at(-1) : points[0])?.y ?? 0;
      if (!leg.tail) points.unshift({ x: 0, y });
      if (!leg.head) points.push({ x: width, y });
      if (!leg.tail || !leg.head) ports.set(leg.link, y);
      routes.set(leg, { points, label: route.label && shift(route.label) });
    }
  }
  const children = frames.map((frame) => ({ frame, corner: corners.get(frame.item) ?? inset }));
  return { item, flow, size: turnSize({ width, height }, flow), ports, children, routes };
}
