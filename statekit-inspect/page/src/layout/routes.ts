// Draws legs through their columns. They run straight within a column and bend only between two, so none crosses an item.

import { clamp } from "../model/format";
import { arrange, LANE_GAP, type Column, type Slot } from "./columns";
import type { Item, Link } from "./diagram";
import { separate, type Bead, type Flow, type Point, type Size } from "./geometry";
import type { Leg } from "./legs";

/** An item as its siblings see it. */
export interface Block extends Size {
  /** How far from its top each arrow goes through its border. */
  ports: Map<Link, number>;
}

export interface Route {
  points: Point[];
  label: Point | null;
}

/** Connected siblings, laid out. */
export interface Group extends Size {
  corners: Map<Item, Point>;
  routes: Map<Leg, Route>;
}

type Range = [number, number];

/** Where a leg meets an item. `range` is where it may. */
interface Anchor extends Bead {
  slot: Slot;
  range: Range;
}

interface Track {
  leg: Leg;
  tail: Anchor | null;
  lane: Slot[];
  head: Anchor | null;
}

const CORNER = 10;

function anchorOf(link: Link, block: Block | undefined, slot: Slot | undefined): Anchor | null {
  if (!block || !slot) return null;
  const port = block.ports.get(link);
  const y = port === undefined ? slot.y : slot.y - slot.height / 2 + port;
  const reach = port === undefined ? Math.max(0, slot.height / 2 - CORNER) : 0;
  return { slot, y, height: 0, range: [y - reach, y + reach] };
}

/** dagre knows nothing of ports, so the lanes that are free to move are moved towards them. */
function straighten(tracks: Track[], columns: Column[]): void {
  for (const { tail, lane, head } of tracks) {
    const rangeAt = (index: number, end: Anchor | null): Range => {
      const slot = lane[index];
      return slot ? [slot.y, slot.y] : (end?.range ?? [-Infinity, Infinity]);
    };
    lane.forEach((slot, index) => {
      if (slot.column.hasItems) return;
      const [before, after] = [rangeAt(index - 1, tail), rangeAt(index + 1, head)];
      const [top, bottom] = [Math.max(before[0], after[0]), Math.min(before[1], after[1])];
      const between = top <= bottom ? clamp(slot.y, top, bottom) : (top + bottom) / 2;
      // A label stands halfway. A bare line bends once, which looks calmer than twice.
      slot.y = slot.isLabel ? between : clamp(between, ...before);
    });
  }
  for (const column of columns) if (!column.hasItems) separate(column.slots, LANE_GAP);
}

/** Moves each anchor on one side of its item towards its lane, in the order of the lanes. */
function spread(ends: { anchor: Anchor | null; towards: Slot | undefined }[]): void {
  const sides = new Map<Slot, Anchor[]>();
  for (const { anchor, towards } of ends.toSorted((a, b) => (a.towards?.y ?? 0) - (b.towards?.y ?? 0))) {
    if (!anchor || !towards || anchor.range[0] === anchor.range[1]) continue;
    sides.set(anchor.slot, [...(sides.get(anchor.slot) ?? []), anchor]);
    anchor.y = clamp(towards.y, ...anchor.range);
  }
  for (const [slot, anchors] of sides) {
    const gap = Math.min(LANE_GAP + 2, (slot.height - 2 * CORNER) / anchors.length);
    separate(anchors, gap);
    anchors.forEach((anchor, index) => {
      anchor.y = clamp(anchor.y, anchor.range[0] + index * gap, anchor.range[1] - (anchors.length - 1 - index) * gap);
    });
  }
}

/** Gives each column its place, with more room before it where legs have far to bend. Returns the whole width. */
function space(tracks: Track[], columns: Column[]): number {
  const bends = new Map<Column, number>();
  for (const { tail, lane, head } of tracks) {
    let y = (tail ?? lane[0])?.y ?? 0;
    for (const stop of head ? [...lane, { y: head.y, column: head.slot.column }] : lane) {
      bends.set(stop.column, Math.max(bends.get(stop.column) ?? 0, Math.abs(stop.y - y)));
      y = stop.y;
    }
  }
  let x = 0;
  columns.forEach((column, index) => {
    column.x = index === 0 ? 0 : x + 15 + Math.min(90, (bends.get(column) ?? 0) * 0.14);
    x = column.x + column.width;
  });
  return x;
}

export function layOutGroup(blocks: Map<Item, Block>, legs: Leg[], flow: Flow): Group {
  const [lone] = blocks;
  if (lone && legs.length === 0)
    return { ...lone[1], corners: new Map([[lone[0], { x: 0, y: 0 }]]), routes: new Map() };

  const { columns, slots, lanes } = arrange(blocks, legs, flow);
  const tracks = [...lanes].map(([leg, lane]): Track => {
    const anchor = (item: Item | null): Anchor | null => item && anchorOf(leg.link, blocks.get(item), slots.get(item));
    return { leg, lane, tail: anchor(leg.tail), head: anchor(leg.head) };
  });
  straighten(tracks, columns);
  spread(tracks.map(({ tail, lane }) => ({ anchor: tail, towards: lane[0] })));
  spread(tracks.map(({ head, lane }) => ({ anchor: head, towards: lane.at(-1) })));
  const width = space(tracks, columns);

  const all = columns.flatMap((column) => column.slots);
  const top = all.reduce((least, slot) => Math.min(least, slot.y - slot.height / 2), Infinity);
  const bottom = all.reduce((most, slot) => Math.max(most, slot.y + slot.height / 2), -Infinity);
  const at = (x: number, y: number): Point => ({ x, y: y - top });
  const middle = ({ column }: Slot): number => column.x + column.width / 2;
  const end = ({ column }: Slot): number => column.x + column.width;

  const routeOf = ({ tail, lane, head }: Track): Route => {
    const label = lane.find((slot) => slot.isLabel);
    const points = [
      ...(tail ? [at(middle(tail.slot) + tail.slot.width / 2, tail.y), at(end(tail.slot), tail.y)] : []),
      ...lane.flatMap((slot) => [at(slot.column.x, slot.y), at(end(slot), slot.y)]),
      ...(head ? [at(head.slot.column.x, head.y), at(middle(head.slot) - head.slot.width / 2, head.y)] : []),
    ];
    return { points, label: label ? at(middle(label), label.y) : null };
  };
  const cornerOf = (slot: Slot): Point => at(middle(slot) - slot.width / 2, slot.y - slot.height / 2);
  return {
    width,
    height: bottom - top,
    corners: new Map([...slots].map(([item, slot]) => [item, cornerOf(slot)])),
    routes: new Map(tracks.map((track) => [track.leg, routeOf(track)])),
  };
}
