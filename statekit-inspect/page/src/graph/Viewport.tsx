import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Box, Size } from "../layout/geometry";
import { Button } from "../ui/Button";
import { handleKey, useKeys } from "../ui/useKeys";
import { useCamera } from "./useCamera";

interface Props {
  label: string;
  picture: Size;
  start?: Box;
  subject?: Box;
  note?: string;
  /** Drawn over the picture, in the pane's own pixels. */
  overlay?: ComponentChildren;
  onClickBackground: () => void;
  /** More buttons, beside those that zoom. */
  tools: ComponentChildren;
  children: ComponentChildren;
}

const KEY_PAN = 80;
const ZOOM = 1.25;
/** A press that moves less than this is a click. */
export const SLACK = 4;

/** A pane that pans and zooms. */
export function Viewport(props: Props): VNode {
  const { label, picture, start, subject, note, overlay, onClickBackground, tools, children } = props;
  const pane = useRef<HTMLDivElement>(null);
  const dragged = useRef<number | null>(null);
  const { transform, pan, zoom, showAll } = useCamera(pane, picture, start, subject);
  useKeys({ "+": () => zoom(ZOOM), "=": () => zoom(ZOOM), "-": () => zoom(1 / ZOOM), f: showAll });
  const arrows = {
    ArrowLeft: () => pan(KEY_PAN, 0),
    ArrowRight: () => pan(-KEY_PAN, 0),
    ArrowUp: () => pan(0, KEY_PAN),
    ArrowDown: () => pan(0, -KEY_PAN),
  };

  return (
    <div ref={pane} class="graph">
      <svg
        role="group"
        aria-label={label}
        tabIndex={0}
        onKeyDown={(event) => handleKey(event, arrows)}
        onPointerDownCapture={() => (dragged.current = null)}
        onPointerDown={() => (dragged.current = 0)}
        onPointerMove={(event) => {
          if (event.buttons === 0 || dragged.current === null) return;
          dragged.current += Math.hypot(event.movementX, event.movementY);
          if (dragged.current < SLACK) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          pan(event.movementX, event.movementY);
        }}
        onClick={(event) => {
          if (event.target === event.currentTarget && (dragged.current ?? 0) < SLACK) onClickBackground();
          dragged.current = null;
        }}
        onWheel={(event) => {
          event.preventDefault();
          const { left, top } = event.currentTarget.getBoundingClientRect();
          // A pinch comes as a wheel with Control, in much smaller steps.
          const factor = Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0015));
          zoom(factor, { x: event.clientX - left, y: event.clientY - top });
        }}
      >
        <g class="camera" transform={transform}>
          {children}
        </g>
        {overlay}
      </svg>
      {note && <p class="graph-note">{note}</p>}
      <div class="graph-tools">
        <Button look="bare" icon="minus" label="Zoom out" shortcut="-" onClick={() => zoom(1 / ZOOM)} />
        <Button look="bare" icon="add" label="Zoom in" shortcut="+" onClick={() => zoom(ZOOM)} />
        <Button look="bare" icon="fit" label="Show all" shortcut="F" onClick={showAll} />
        {tools}
      </div>
    </div>
  );
}
