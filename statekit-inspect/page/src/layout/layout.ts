// From a class to a picture: `diagram` says what is drawn, `legs` cuts the arrows, and `frames` places it all.

import type { Chart } from "../model/chart";
import { diagramOf, type Item, type Link, type Measure } from "./diagram";
import { layOutFrame, type Frame, type Plan } from "./frames";
import { add, fit, turnPoint, type Box, type Flow, type Point, type Size } from "./geometry";
import { coursesOf, type Course, type Leg } from "./legs";
import type { Route } from "./routes";

export interface Shape extends Box {
  item: Item;
}

/** Its points run from its source to its target. */
export interface Arrow extends Route {
  link: Link;
  flow: Flow;
}

export interface Picture extends Size {
  /** Each frame comes before what is in it. */
  shapes: Shape[];
  arrows: Arrow[];
  /** It has too many arrows to draw any. */
  isCrowded: boolean;
}

/** The shape of the graph's pane on a laptop. */
const PANE = { width: 750, height: 600 };
/** A larger diagram fits no pane in any way, so it is laid out once. */
const MOST_ARROWS_TO_COMPARE = 60;

function pictureOf(whole: Frame, courses: Course[], isCrowded: boolean): Picture {
  const shapes: Shape[] = [];
  const routes = new Map<Leg, Route & { flow: Flow }>();
  const collect = (frame: Frame, origin: Point): void => {
    const { item, flow, size } = frame;
    const place = (point: Point): Point => add(origin, turnPoint(point, flow));
    if (frame !== whole) shapes.push({ item, ...origin, ...size });
    for (const [leg, { points, label }] of frame.routes) {
      routes.set(leg, { points: points.map(place), label: label && place(label), flow });
    }
    for (const child of frame.children) collect(child.frame, place(child.corner));
  };
  collect(whole, { x: 0, y: 0 });

  const arrows = courses.map(({ link, legs, isReversed }): Arrow => {
    const parts = legs.flatMap((leg) => routes.get(leg) ?? []);
    const points = parts.flatMap((part) => part.points);
    const { label = null, flow = whole.flow } = parts.find((part) => part.label) ?? {};
    return { link, points: isReversed ? points.reverse() : points, label, flow };
  });
  return { ...whole.size, shapes, arrows, isCrowded };
}

export function layOut(chart: Chart, folded: ReadonlySet<string>, measure: Measure): Picture {
  const diagram = diagramOf(chart, folded, measure);
  const courses = coursesOf(diagram);
  const legsIn: Plan["legsIn"] = new Map();
  for (const leg of courses.flatMap((course) => course.legs)) {
    const frame = (leg.tail ?? leg.head)?.parent ?? null;
    legsIn.set(frame, [...(legsIn.get(frame) ?? []), leg]);
  }

  const attempt = (flow: Flow, innermost: Flow): Frame => layOutFrame(diagram.root, flow, { legsIn, innermost });
  const others =
    diagram.isCrowded || courses.length > MOST_ARROWS_TO_COMPARE
      ? []
      : [attempt("down", "right"), attempt("right", "down"), attempt("right", "right")];
  const best = others.reduce((a, b) => (fit(b.size, PANE) > fit(a.size, PANE) ? b : a), attempt("down", "down"));
  return pictureOf(best, courses, diagram.isCrowded);
}
