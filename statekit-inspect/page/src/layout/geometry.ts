export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

/** Which way the arrows run. The layout works as if it were to the right, and turns sizes and points for `down`. */
export type Flow = "right" | "down";

export function turnSize(size: Size, flow: Flow): Size {
  return flow === "right" ? size : { width: size.height, height: size.width };
}

export function turnPoint(point: Point, flow: Flow): Point {
  return flow === "right" ? point : { x: point.y, y: point.x };
}

export function add(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}

/** The scale at which something just fits. */
export function fit(content: Size, room: Size): number {
  return Math.min(room.width / content.width, room.height / content.height);
}

/** Something to put on a line: its middle, and how much of the line it takes. */
export interface Bead {
  y: number;
  height: number;
}

/** Moves beads as little as it takes for none to overlap. */
export function separate(beads: Bead[], gap: number): void {
  const runs: { beads: Bead[]; top: number; height: number }[] = [];
  for (const bead of beads.toSorted((a, b) => a.y - b.y)) {
    let run = { beads: [bead], top: bead.y - bead.height / 2, height: bead.height + gap };
    for (let above = runs.at(-1); above && above.top + above.height > run.top; above = runs.at(-1)) {
      runs.pop();
      const joined = [...above.beads, ...run.beads];
      const top = (above.top * above.beads.length + (run.top - above.height) * run.beads.length) / joined.length;
      run = { beads: joined, top, height: above.height + run.height };
    }
    runs.push(run);
  }
  for (const run of runs) {
    let top = run.top;
    for (const bead of run.beads) {
      bead.y = top + bead.height / 2;
      top += bead.height + gap;
    }
  }
}

/** Puts boxes in rows, to fill a shape of about that aspect ratio. */
export function shelve<T extends Size>(boxes: T[], aspect: number, gap: number): { box: T; at: Point }[] {
  const area = boxes.reduce((sum, box) => sum + (box.width + gap) * (box.height + gap), 0);
  const width = Math.max(Math.sqrt(area * aspect), ...boxes.map((box) => box.width));
  let next = { x: 0, y: 0 };
  let bottom = 0;
  return boxes.map((box) => {
    const at = next.x + box.width > width ? { x: 0, y: bottom + gap } : next;
    next = { x: at.x + box.width + gap, y: at.y };
    bottom = Math.max(bottom, at.y + box.height);
    return { box, at };
  });
}
