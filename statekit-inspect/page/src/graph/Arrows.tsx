import type { VNode } from "preact";
import { LINE_HEIGHT, type Link } from "../layout/diagram";
import type { Flow, Point } from "../layout/geometry";
import type { Arrow, Picture } from "../layout/layout";
import { classes } from "../ui/classes";

export type Emphasis = "taken" | "near" | "far" | null;

const HEAD = 7;

/** Each bend leaves and arrives along the flow. */
function pathOf(points: Point[], flow: Flow): string {
  const pair = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const steps = points.map((to, index) => {
    const from = points[index - 1];
    if (!from) return `M${pair(to)}`;
    const half = flow === "right" ? { x: (from.x + to.x) / 2 } : { y: (from.y + to.y) / 2 };
    return `C${pair({ ...from, ...half })} ${pair({ ...to, ...half })} ${pair(to)}`;
  });
  return steps.join("");
}

function Line({ arrow: { points, flow } }: { arrow: Arrow }): VNode | null {
  const [first, tip] = [points[0], points.at(-1)];
  if (!first || !tip) return null;
  const axis = flow === "right" ? "x" : "y";
  const direction = Math.sign(tip[axis] - first[axis]);
  // The line ends where its head begins, so that it meets the head square on.
  const neck = tip[axis] - direction * HEAD;
  const shaft = points.map((point) => ((point[axis] - neck) * direction > 0 ? { ...point, [axis]: neck } : point));
  const angle = (flow === "right" ? 0 : 90) + (direction < 0 ? 180 : 0);
  return (
    <>
      <path class="shaft" d={pathOf(shaft, flow)} />
      <path class="head" d={`M0 0l${-HEAD}-3.8v7.6z`} transform={`translate(${tip.x} ${tip.y}) rotate(${angle})`} />
    </>
  );
}

function Label({ link: { size, lines, edges }, at }: { link: Link; at: Point }): VNode {
  return (
    <g transform={`translate(${at.x} ${at.y - size.height / 2})`}>
      <title>{edges.map((edge) => edge.label).join("\n")}</title>
      <rect x={-size.width / 2} width={size.width} height={size.height} rx={5} />
      {lines.map((line, index) => (
        <text key={line} y={2 + (index + 0.5) * LINE_HEIGHT}>
          {line}
        </text>
      ))}
    </g>
  );
}

export function Arrows({ picture, emphasis }: { picture: Picture; emphasis: (link: Link) => Emphasis }): VNode {
  return (
    <g>
      {picture.arrows.map((arrow, index) => (
        <g
          key={index}
          class={classes(
            "arrow",
            arrow.link.edges[0]?.way,
            arrow.link.edges[0]?.kind === "rule" && "rule",
            emphasis(arrow.link),
          )}
        >
          <Line arrow={arrow} />
          {arrow.label && <Label link={arrow.link} at={arrow.label} />}
        </g>
      ))}
    </g>
  );
}
