import type { ComponentChildren, RefObject, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../model/format";
import { handleKey } from "./useKeys";
import { useSize } from "./useSize";

interface Props {
  label: string;
  count: number;
  row: (index: number) => ComponentChildren;
  /** The row that the keyboard is at, or -1. */
  active: number;
  onActive: (index: number) => void;
  /** A click, or Enter. */
  onOpen?: (index: number) => void;
  /** Told the first row in sight, with the part of it that is hidden as a fraction. */
  onScroll?: (first: number) => void;
  /** Where it starts, in the same terms. */
  start?: number;
  listRef?: RefObject<HTMLDivElement | null>;
}

const ROW_HEIGHT = 28;
const SPARE_ROWS = 6;

/** A list that renders only the rows in sight. */
export function VirtualList(props: Props): VNode {
  const { label, count, row, active, onActive, onOpen, onScroll, start = 0, listRef } = props;
  const ownRef = useRef<HTMLDivElement>(null);
  const list = listRef ?? ownRef;
  const id = useId();
  const { height } = useSize(list);
  const [top, setTop] = useState(Math.floor(start));

  useLayoutEffect(() => {
    if (list.current) list.current.scrollTop = start * ROW_HEIGHT;
  }, []);

  useLayoutEffect(() => {
    const element = list.current;
    if (!element || active < 0) return;
    element.scrollTop = clamp(element.scrollTop, (active + 1) * ROW_HEIGHT - element.clientHeight, active * ROW_HEIGHT);
  }, [active, height]);

  const page = Math.max(1, Math.floor(height / ROW_HEIGHT));
  const first = clamp(top - SPARE_ROWS, 0, Math.max(0, count - page));
  const shown = Array.from({ length: Math.min(count - first, page + 2 * SPARE_ROWS) }, (_, index) => first + index);
  const moveTo = (index: number) => (): void => {
    if (count > 0) onActive(clamp(index, 0, count - 1));
  };
  const keys = {
    ArrowDown: moveTo(active + 1),
    ArrowUp: moveTo(active - 1),
    PageDown: moveTo(active + page),
    PageUp: moveTo(active - page),
    Home: moveTo(0),
    End: moveTo(count - 1),
    Enter: () => onOpen?.(Math.max(0, active)),
  };

  return (
    <div
      ref={list}
      class="list"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={shown.includes(active) ? `${id}-${active}` : undefined}
      onKeyDown={(event) => handleKey(event, keys)}
      onScroll={({ currentTarget }) => {
        setTop(Math.floor(currentTarget.scrollTop / ROW_HEIGHT));
        onScroll?.(currentTarget.scrollTop / ROW_HEIGHT);
      }}
    >
      <div class="list-rows" role="presentation" style={{ height: `${count * ROW_HEIGHT}px` }}>
        {shown.map((index) => (
          <div
            key={index}
            id={`${id}-${index}`}
            class="list-row"
            role="option"
            aria-selected={index === active}
            aria-posinset={index + 1}
            aria-setsize={count}
            style={{ top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` }}
            onClick={() => (onOpen ?? onActive)(index)}
          >
            {row(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
