import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { fit, type Box, type Point, type Size } from "../layout/geometry";
import { clamp } from "../model/format";
import { useSize } from "../ui/useSize";

/** The point of the picture that is in the middle of the pane, and the scale. */
interface Shot extends Point {
  scale: number;
}

export interface Camera {
  transform: string;
  pan: (dx: number, dy: number) => void;
  /** `about` is counted from the pane's corner. */
  zoom: (factor: number, about?: Point) => void;
  showAll: () => void;
}

const MARGIN = 10;
const LARGEST_FIT = 1.25;
const SMALLEST_READABLE = 0.4;
const CLOSE_UP = 0.8;

function middleOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

function isInSight(box: Box, shot: Shot, pane: Size): boolean {
  const { x, y } = middleOf(box);
  return (
    (Math.abs(x - shot.x) + box.width / 2) * shot.scale <= pane.width / 2 &&
    (Math.abs(y - shot.y) + box.height / 2) * shot.scale <= pane.height / 2
  );
}

/**
 * Shows the whole picture if it can be read so, and otherwise `start`. It moves to `subject` when that changes and is
 * out of sight.
 */
export function useCamera(pane: RefObject<Element | null>, picture: Size, start?: Box, subject?: Box): Camera {
  const size = useSize(pane);
  const room = { width: Math.max(1, size.width - 2 * MARGIN), height: Math.max(1, size.height - 2 * MARGIN) };
  const whole = { ...middleOf({ x: 0, y: 0, ...picture }), scale: Math.min(LARGEST_FIT, fit(picture, room)) };
  const closeUp = (box: Box, wanted: number): Shot => {
    const scale = Math.min(wanted, fit(box, room));
    const { x, y } = middleOf(box);
    const within = (value: number, length: number, seen: number): number =>
      length < seen ? length / 2 : clamp(value, seen / 2, length - seen / 2);
    return {
      x: within(x, picture.width, room.width / scale),
      y: within(y, picture.height, room.height / scale),
      scale,
    };
  };
  const isReadable = whole.scale >= SMALLEST_READABLE;
  const opening = isReadable || !start ? whole : closeUp(start, CLOSE_UP);
  const [chosen, setChosen] = useState<Shot>();
  const shot = chosen ?? opening;

  const shownPicture = useRef(picture);
  useLayoutEffect(() => {
    const isNewPicture = shownPicture.current !== picture;
    shownPicture.current = picture;
    if (isNewPicture && (isReadable || !subject)) {
      setChosen(undefined);
    } else if (subject && size.width > 0 && (isNewPicture || !isInSight(subject, shot, size))) {
      setChosen(closeUp(subject, Math.max(shot.scale, CLOSE_UP)));
    }
  }, [picture, subject, size.width === 0]);

  const move = (change: (shot: Shot) => Shot): void => setChosen((last) => change(last ?? opening));
  return {
    transform: `translate(${size.width / 2} ${size.height / 2}) scale(${shot.scale}) translate(${-shot.x} ${-shot.y})`,
    pan: (dx, dy) => move(({ x, y, scale }) => ({ x: x - dx / scale, y: y - dy / scale, scale })),
    zoom: (factor, about = { x: size.width / 2, y: size.height / 2 }) =>
      move((last) => {
        const scale = clamp(last.scale * factor, Math.min(whole.scale, 0.2), 3);
        const shift = 1 / last.scale - 1 / scale;
        return {
          x: last.x + (about.x - size.width / 2) * shift,
          y: last.y + (about.y - size.height / 2) * shift,
          scale,
        };
      }),
    showAll: () => setChosen(whole),
  };
}
