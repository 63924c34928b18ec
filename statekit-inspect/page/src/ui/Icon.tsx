import type { VNode } from "preact";

const PATHS = {
  add: "M8 3v10M3 8h10",
  back: "M10 3.5 5.5 8l4.5 4.5",
  check: "m3 8.5 3.5 3.5L13 4.5",
  class: "M2 2.5h5v4H2zM9 9.5h5v4H9zM4.5 6.5v5H9",
  close: "m4 4 8 8M12 4l-8 8",
  download: "M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  edit: "m2.5 13.5.7-3.2 7.8-7.8L13.5 5l-7.8 7.8zM9.5 4 12 6.5",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  fold: "M5 2.5l3 3 3-3M5 13.5l3-3 3 3M3 8h10",
  forward: "m6 3.5 4.5 4.5L6 12.5",
  help: "M5.5 6a2.5 2.5 0 1 1 3.7 2.2C8.4 8.6 8 9.1 8 10M8 12.8v.1",
  history: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 4.8V8l2.2 1.5",
  logo: "M4.5 2.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M11.5 9.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M4.5 6.5v5h5",
  minus: "M3 8h10",
  object: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3",
  objects: "M2.5 4h.1M2.5 8h.1M2.5 12h.1M5.5 4h8M5.5 8h8M5.5 12h8",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M4.5 3v10l8-5z",
  redo: "M10.5 3 13.5 6l-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h2",
  remove: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5l3 3",
  step: "M3.5 3.5v9L10 8zM12.5 3.5v9",
  stop: "M5.7 2.5h4.6l3.2 3.2v4.6l-3.2 3.2H5.7l-3.2-3.2V5.7z",
  table: "M2 3h12v10H2zM2 6.5h12M6.5 3v10",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 2v12M8 5h5M8 8h6M8 11h5",
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H8",
  unfold: "M5 5l3-3 3 3M5 11l3 3 3-3M3 8h10",
  up: "M3.5 10 8 5.5l4.5 4.5",
  warning: "M8 2.5 14 13H2zM8 6.5v3M8 11.3v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
