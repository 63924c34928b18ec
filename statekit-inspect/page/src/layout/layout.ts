// From a class to a picture: `diagram` says what is drawn, `legs` cuts the arrows, and `frames` places it all.

import type { Chart } from "../model/chart";
import { diagramOf, type Item, type Link, type Measure } from "./diagram";
import { layOutFrame, type Frame } from "./frames";
import { add, fit, turnPoint, turnSize, type Box, type Flow, type Point, type Size } from "./geometry";
import { coursesOf, type Course, type Leg } from "./legs";
import type { Route } from "./routes";

export interface Shape extends Box {
  item: Item;
}

/** Its points run from its source to its target. */
export interface Arrow extends Route {
  link: Link;
}

export interface Picture extends Size {
  flow: Flow;
  /** Each frame comes before what is in it. */
  shapes: Shape[];
  arrows: Arrow[];
}

/** The shape of the graph's pane on a laptop. */
const PANE = { width: 750, height: 620 };
/** A larger class fits no pane either way, so it is laid out once. */
const MOST_STATES_TO_COMPARE = 60;

function pictureOf(root: Item, courses: Course[], flow: Flow): Picture {
  const legsIn = new Map<Item | null, Leg[]>();
  for (const leg of courses.flatMap((course) => course.legs)) {
    const frame = (leg.tail ?? leg.head)?.parent ?? null;
    legsIn.set(frame, [...(legsIn.get(frame) ?? []), leg]);
  }

  const shapes: Shape[] = [];
  const routes = new Map<Leg, Route>();
  const collect = (frame: Frame, origin: Point): void => {
    const place = (point: Point): Point => turnPoint(add(origin, point), flow);
    const { width, height } = turnSize(frame, flow);
    if (frame.item !== root) shapes.push({ item: frame.item, ...turnPoint(origin, flow), width, height });
    for (const [leg, { points, label }] of frame.routes) {
      routes.set(leg, { points: points.map(place), label: label && place(label) });
    }
    for (const child of frame.children) collect(child.frame, add(origin, child.corner));
  };
  const whole = layOutFrame(root, legsIn, flow);
  collect(whole, { x: 0, y: 0 });

  const arrows = courses.map(({ link, legs, isReversed }) => {
    const parts = legs.flatMap((leg) => routes.get(leg) ?? []);
    const points = parts.flatMap((part) => part.points);
    return {
      link,
      points: isReversed ? points.reverse() : points,
      label: parts.find((part) => part.label)?.label ?? null,
    };
  });
  const { width, height } = turnSize(whole, flow);
  return { flow, width, height, shapes, arrows };
}

export function layOut(chart: Chart, measure: Measure): Picture {
  const diagram = diagramOf(chart, measure);
  const courses = coursesOf(diagram);
  const down = pictureOf(diagram.root, courses, "down");
  if (chart.info.states.length > MOST_STATES_TO_COMPARE) return down;
  const right = pictureOf(diagram.root, courses, "right");
  return fit(right, PANE) > fit(down, PANE) ? right : down;
}
