import { useLayoutEffect, useState } from "preact/hooks";
import type { Point } from "../layout/geometry";
import { SLACK } from "./Viewport";

export interface Linking {
  canStart: (state: string) => boolean;
  canEnd: (state: string) => boolean;
  onLink: (from: string, to: string) => void;
}

interface LinkDrag {
  /** The line that is being drawn, and the state that it would end in. */
  drag?: { path: string; to: string | undefined };
  grab: (state: string, event: PointerEvent) => void;
}

/** A drag from one state to another. Escape, or letting go anywhere else, ends it with nothing done. */
export function useLinkDrag(linking: Linking | undefined): LinkDrag {
  const [grip, setGrip] = useState<{ state: string; start: Point; pane: DOMRect }>();
  const [drag, setDrag] = useState<LinkDrag["drag"]>();

  useLayoutEffect(() => {
    if (!grip || !linking) return undefined;
    const { state, start, pane } = grip;
    const targetAt = ({ x, y }: Point): string | undefined => {
      const name = document.elementFromPoint(x, y)?.closest("[data-state]")?.getAttribute("data-state") ?? undefined;
      return name !== undefined && name !== state && linking.canEnd(name) ? name : undefined;
    };
    const inPane = ({ x, y }: Point): string => `${x - pane.x} ${y - pane.y}`;
    const end = (): void => {
      setGrip(undefined);
      setDrag(undefined);
    };
    const listening = new AbortController();
    const { signal } = listening;
    const move = (event: PointerEvent): void => {
      if (Math.hypot(event.x - start.x, event.y - start.y) < SLACK) return;
      setDrag({ path: `M${inPane(start)}L${inPane(event)}`, to: targetAt(event) });
    };
    const release = (event: PointerEvent): void => {
      const to = targetAt(event);
      end();
      if (to !== undefined) linking.onLink(state, to);
    };
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", end, { signal });
    addEventListener("keydown", end, { signal });
    return () => listening.abort();
  }, [grip]);

  const grab = (state: string, event: PointerEvent): void => {
    const pane = (event.target as Element).closest("svg")?.getBoundingClientRect();
    if (event.button !== 0 || !pane) return;
    // Or the graph would pan.
    event.stopPropagation();
    setGrip({ state, start: { x: event.x, y: event.y }, pane });
  };
  return { drag, grab };
}
