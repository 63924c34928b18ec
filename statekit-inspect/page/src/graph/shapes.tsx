import type { VNode } from "preact";
import { FOLDER_WIDTH, LINE_HEIGHT, TITLE_HEIGHT } from "../layout/diagram";
import type { Shape } from "../layout/layout";
import { shortCount } from "../model/format";
import { classes } from "../ui/classes";

/** The end of an arrow that is not a state's own box. */
export function Pill({ shape, onPick }: { shape: Shape; onPick: (state: string) => void }): VNode {
  const { item, x, y, width, height } = shape;
  const isProxy = item.kind === "proxy";
  const meaning = item.kind === "any" ? "Written in a global block" : "Back to the last paused state";
  return (
    <g
      class={`mark ${item.kind}`}
      transform={`translate(${x} ${y})`}
      onClick={isProxy ? () => onPick(item.title) : undefined}
    >
      <title>{isProxy ? `Go to ${item.title}` : meaning}</title>
      <rect width={width} height={height} rx={height / 2} />
      <text x={width / 2} y={height / 2}>
        {item.title}
      </text>
    </g>
  );
}

function Entry({ reason }: { reason: string }): VNode {
  return (
    <g class="entry">
      <title>{reason}</title>
      <circle cx={-11} cy={-1} r={3} />
      <path d="M-11 0q0 9 10 9m-4-3.5 4 3.5-4 3.5" />
    </g>
  );
}

function Folder({ isFolded, y, onFold }: { isFolded: boolean; y: number; onFold: () => void }): VNode {
  return (
    <g
      class="folder"
      transform={`translate(15 ${y})`}
      onClick={(event) => {
        event.stopPropagation();
        onFold();
      }}
    >
      <title>{isFolded ? "Unfold (X)" : "Fold (X)"}</title>
      <rect x={-11} y={-11} width={22} height={22} rx={6} />
      <path d={isFolded ? "M-2-4l4 4-4 4" : "M-4-2l4 4 4-4"} />
    </g>
  );
}

function Count({ count, right }: { count: number; right: number }): VNode {
  const text = shortCount(count);
  const width = 11 + text.length * 7;
  return (
    <g class="count" transform={`translate(${right + width / 2 - 9} -2)`}>
      <rect x={-width / 2} y={-8.5} width={width} height={17} rx={8.5} />
      <text>{text}</text>
    </g>
  );
}

interface StateProps {
  shape: Shape;
  look: string;
  count: number;
  hasStop: boolean;
  /** The state flashes each time that this changes. */
  flash: number | undefined;
  onPick: () => void;
  /** Only a state from which a rule can be drawn has it. */
  onGrab: ((event: PointerEvent) => void) | undefined;
  /** Only a family has it. */
  onFold: (() => void) | undefined;
}

export function StateShape({ shape, look, count, hasStop, flash, onPick, onGrab, onFold }: StateProps): VNode {
  const { item, x, y, width, height } = shape;
  const isFrame = item.children.length > 0;
  const text = { x: onFold ? 12 + FOLDER_WIDTH : width / 2, y: isFrame ? 0 : (height - item.size.height) / 2 };
  return (
    <g
      class={classes(
        "state",
        isFrame ? "frame" : "leaf",
        onFold && "family",
        item.state?.region && "region",
        item.state?.authored && "authored",
        look,
      )}
      data-state={item.title}
      transform={`translate(${x} ${y})`}
      onClick={onPick}
    >
      <title>{[item.title, item.state?.summary].filter(Boolean).join("\n")}</title>
      {flash !== undefined && <rect key={flash} class="flash" width={width} height={height} rx={8} />}
      <rect class="body" width={width} height={height} rx={isFrame ? 11 : 8} />
      <text class={classes("name", item.state?.abstract && "abstract")} x={text.x} y={text.y + TITLE_HEIGHT / 2}>
        {item.title}
      </text>
      {item.notes.map((note, index) => (
        <text key={note} class="note" x={text.x} y={text.y + TITLE_HEIGHT + 2 + index * LINE_HEIGHT}>
          {note}
        </text>
      ))}
      {/* The rest of a frame pans the graph, as the background does. */}
      {onGrab && <rect class="grip" width={width} height={isFrame ? TITLE_HEIGHT : height} onPointerDown={onGrab} />}
      {item.entry && <Entry reason={item.entry} />}
      {onFold && <Folder isFolded={!isFrame} y={text.y + TITLE_HEIGHT / 2} onFold={onFold} />}
      {count > 0 && <Count count={count} right={width} />}
      {hasStop && <circle class="stop" cx={1} cy={height - 1} r={6} />}
    </g>
  );
}
