import type { VNode } from "preact";
import { LINE_HEIGHT, TITLE_HEIGHT } from "../layout/diagram";
import type { Shape } from "../layout/layout";
import { shortCount } from "../model/format";
import { classes } from "../ui/classes";

const MEANINGS: Partial<Record<Shape["item"]["kind"], string>> = {
  initial: "The initial state",
  default: "What a goto to this family enters",
  any: "Written in a global block",
  pop: "Back to the last paused state",
};

/** A dot or a pill at the end of an arrow. */
export function Mark({ shape: { item, x, y, width, height } }: { shape: Shape }): VNode {
  return (
    <g class={`mark ${item.kind}`} transform={`translate(${x} ${y})`}>
      <title>{MEANINGS[item.kind]}</title>
      <rect width={width} height={height} rx={height / 2} />
      <text x={width / 2} y={height / 2}>
        {item.title}
      </text>
    </g>
  );
}

interface StateProps {
  shape: Shape;
  look: string;
  count: number;
  hasStop: boolean;
  /** The state flashes each time that this changes. */
  flash: string | null;
  onPick: () => void;
}

export function StateShape({ shape, look, count, hasStop, flash, onPick }: StateProps): VNode {
  const { item, x, y, width, height } = shape;
  const isFrame = item.children.length > 0;
  const text = isFrame ? { x: 12, y: 0 } : { x: width / 2, y: (height - item.size.height) / 2 };
  const badge = shortCount(count);
  const badgeWidth = 12 + badge.length * 7;
  return (
    <g
      class={classes("state", isFrame ? "frame" : "leaf", item.state?.region && "region", look)}
      data-state={item.title}
      transform={`translate(${x} ${y})`}
      onClick={onPick}
    >
      <title>{[item.title, item.state?.summary].filter(Boolean).join("\n")}</title>
      {flash !== null && <rect key={flash} class="flash" width={width} height={height} rx={8} />}
      <rect class="body" width={width} height={height} rx={isFrame ? 11 : 8} />
      <text class="name" x={text.x} y={text.y + TITLE_HEIGHT / 2}>
        {item.title}
      </text>
      {item.notes.map((note, index) => (
        <text key={note} class="note" x={text.x} y={text.y + TITLE_HEIGHT + index * LINE_HEIGHT}>
          {note}
        </text>
      ))}
      {count > 0 && (
        <g class="count" transform={`translate(${width - badgeWidth / 2 + 7} 0)`}>
          <rect x={-badgeWidth / 2} y={-9} width={badgeWidth} height={18} rx={9} />
          <text>{badge}</text>
        </g>
      )}
      {hasStop && <circle class="stop" cx={2} cy={2} r={5.5} />}
    </g>
  );
}
