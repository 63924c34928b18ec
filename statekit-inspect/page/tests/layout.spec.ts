import { expect, test } from "@playwright/test";
import type { Box, Point } from "../src/layout/geometry";
import { layOut, type Picture } from "../src/layout/layout";
import { Chart } from "../src/model/chart";
import type { Edge } from "../src/protocol/classes";
import { generatedClass } from "./generated";

const SLACK = 0.01;

function overlap(a: Box, b: Box): boolean {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return across > SLACK && down > SLACK;
}

function holds(box: Box, { x, y }: Point, margin: number): boolean {
  return x > box.x - margin && x < box.x + box.width + margin && y > box.y - margin && y < box.y + box.height + margin;
}

function faultsOf({ shapes, arrows }: Picture): string[] {
  const faults: string[] = [];
  const shapeOf = new Map(shapes.map((shape) => [shape.item, shape]));
  const leaves = shapes.filter(({ item }) => item.children.length === 0);
  const labels = arrows.flatMap(({ label, link: { size } }) =>
    label ? { x: label.x - size.width / 2, y: label.y - size.height / 2, ...size } : [],
  );

  for (const shape of shapes) {
    const { item, x, y, width, height } = shape;
    const frame = item.parent && shapeOf.get(item.parent);
    if (frame && !(holds(frame, shape, 0) && holds(frame, { x: x + width, y: y + height }, 0))) {
      faults.push(`${item.title} juts out of its frame`);
    }
    if (shapes.some((other) => other !== shape && other.item.parent === item.parent && overlap(shape, other))) {
      faults.push(`${item.title} overlaps a sibling`);
    }
  }
  for (const label of labels) {
    if ([...leaves, ...labels].some((other) => other !== label && overlap(label, other)))
      faults.push("a label is covered");
  }
  for (const { link, points, label } of arrows) {
    const name = `the arrow from ${link.from.title} to ${link.to.title}`;
    const meets = (box: Box | undefined, point: Point | undefined): boolean =>
      box !== undefined && point !== undefined && holds(box, point, SLACK) && !holds(box, point, -SLACK);
    if (!meets(shapeOf.get(link.from), points[0]) || !meets(shapeOf.get(link.to), points.at(-1))) {
      faults.push(`${name} misses an end`);
    }
    if (!label) faults.push(`${name} has no label`);
    // A bend stays within the box of its two ends.
    const stretches = points.slice(1).map((to, index) => {
      const from = points[index] ?? to;
      const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
      return { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width: width || 0.1, height: height || 0.1 };
    });
    const others = leaves.filter(({ item }) => item !== link.from && item !== link.to);
    if (stretches.some((stretch) => others.some((leaf) => overlap(stretch, leaf))))
      faults.push(`${name} crosses a state`);
  }
  return faults;
}

test("every state and transition is drawn, and nothing covers a state or a label", () => {
  const classes = [
    generatedClass(1, 200, 8),
    ...Array.from({ length: 28 }, (_, n) => generatedClass(n + 2, n + 1, n % 8 > 1 ? n % 8 : undefined)),
  ];
  for (const info of classes) {
    const picture = layOut(new Chart(info), new Set(), (text) => text.length * 7);
    expect(faultsOf(picture), `${info.states.length} states`).toEqual([]);
    expect(picture.shapes.filter(({ item }) => item.state)).toHaveLength(info.states.length);
    const drawn = new Set(picture.arrows.flatMap(({ link }) => link.edges));
    expect(drawn).toEqual(new Set(info.edges.filter(({ from, to }) => from === null || from !== to)));
  }
});

test("a folded family stands for the states in it, and keeps their arrows to others", () => {
  const chart = new Chart(generatedClass(7, 30, 5));
  const outermost = (name: string): string => chart.around(name).at(-1) ?? name;
  const tops = chart.outline.filter(({ depth }) => depth === 0).map(({ state }) => state.name);
  const picture = layOut(chart, new Set(tops), (text) => text.length * 7);
  expect(faultsOf(picture)).toEqual([]);
  expect(picture.shapes.flatMap(({ item }) => item.state?.name ?? []).sort()).toEqual(tops.sort());
  const between = chart.info.edges.filter(({ from, to }) => !from || !to || outermost(from) !== outermost(to));
  expect(new Set(picture.arrows.flatMap(({ link }) => link.edges))).toEqual(new Set(between));
});

test("a state that every other leads back to is named beside them, and too many arrows are left out", () => {
  const quest = (length: number): Picture => {
    const info = generatedClass(1, length);
    const edges = info.states.slice(1).flatMap(({ name }, index): Edge[] => [
      { from: info.states[index]?.name ?? null, to: name, way: "goto", kind: "call", label: "next()" },
      { from: name, to: info.initial, way: "goto", kind: "call", label: "cancel()" },
    ]);
    return layOut(new Chart({ ...info, edges }), new Set(), (text) => text.length * 7);
  };
  const short = quest(40);
  expect(faultsOf(short)).toEqual([]);
  expect(short.arrows.filter(({ link }) => link.to.title === "Patrol0")).toHaveLength(39);
  expect(short.shapes.filter(({ item }) => item.kind === "proxy")).toHaveLength(24);

  const long = quest(502);
  expect([long.isCrowded, long.arrows.length, long.shapes.length]).toEqual([true, 0, 502]);
});
