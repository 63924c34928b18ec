import type { TargetedPointerEvent, VNode } from "preact";
import type { Chart } from "../../model/chart";
import { clamp, clock, plural } from "../../model/format";
import type { Stay } from "../../model/stays";
import type { Transition } from "../../protocol/history";

interface Props {
  chart: Chart;
  transitions: Transition[];
  /** Those of the picked transition's object. */
  stays: Stay[];
  picked: Transition | undefined;
  onPick: (transition: Transition | undefined) => void;
}

const BINS = 200;
/** The share of the width that is left at each end, so that the first and the last stay can be seen. */
const OVERHANG = 0.04;

function Activity({ places }: { places: number[] }): VNode {
  const bins = new Map<number, number>();
  for (const place of places) bins.set(Math.floor(place * BINS), (bins.get(Math.floor(place * BINS)) ?? 0) + 1);
  const most = Math.max(...bins.values());
  const bars = [...bins].map(([bin, count]) => `M${bin} 1h.7v${-Math.max(0.1, count / most)}h-.7z`);
  return (
    <svg class="activity" viewBox={`0 0 ${BINS} 1`} preserveAspectRatio="none" aria-hidden="true">
      <path d={bars.join("")} />
    </svg>
  );
}

/** When the transitions were made, and a lane for each line of the picked object. Dragging picks the nearest one. */
export function Timeline({ chart, transitions, stays, picked, onPick }: Props): VNode | null {
  const [first, last] = [transitions[0], transitions.at(-1)];
  if (!first || !last) return null;
  const length = last.time - first.time;
  const place = ({ time }: Transition): number =>
    length > 0 ? clamp(OVERHANG + ((time - first.time) / length) * (1 - 2 * OVERHANG), 0, 1) : 0.5;
  const percent = (share: number): string => `${share * 100}%`;
  const lines = [...new Set([null, ...stays.map((stay) => stay.line).sort()])];

  const scrub = ({ currentTarget, clientX }: TargetedPointerEvent<HTMLElement>): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const distance = (transition: Transition): number => Math.abs(place(transition) - (clientX - left) / width);
    onPick(transitions.reduce((nearest, other) => (distance(other) <= distance(nearest) ? other : nearest)));
  };

  const band = ({ state, begin, end }: Stay, index: number): VNode => {
    const [left, right] = [begin ? place(begin) : 0, end ? place(end) : 1];
    return (
      <span
        key={index}
        class={chart.hue(state)}
        title={state}
        style={{ left: percent(left), width: percent(right - left) }}
      >
        {right - left > 0.03 && state}
      </span>
    );
  };

  return (
    <div class="timeline">
      <div class="lane-names">
        <span class="activity">{plural(transitions.length, "move")}</span>
        {lines.map((line) => (
          <span key={line} class="clip">
            {line ?? (picked && `${picked.class} ${picked.id}`)}
          </span>
        ))}
      </div>
      <div
        class="lanes"
        role="slider"
        tabIndex={0}
        aria-label="Timeline"
        aria-valuemin={first.number}
        aria-valuemax={last.number}
        aria-valuenow={(picked ?? last).number}
        aria-valuetext={clock((picked ?? last).time)}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          scrub(event);
        }}
        onPointerMove={(event) => {
          if (event.currentTarget.hasPointerCapture(event.pointerId)) scrub(event);
        }}
      >
        <Activity places={transitions.map(place)} />
        {lines.map((line) => (
          <div key={line} class="lane">
            {stays.filter((stay) => stay.line === line).map(band)}
            {!picked && <p class="muted">Drag along here to pick a transition and see its object’s states.</p>}
          </div>
        ))}
        <div class="axis">
          {[0, 0.25, 0.5, 0.75, 1].map((share) => (
            <span key={share} style={{ left: percent(OVERHANG + share * (1 - 2 * OVERHANG)) }}>
              {clock(first.time + share * length)}
            </span>
          ))}
        </div>
        {picked && <div class="cursor" style={{ left: percent(place(picked)) }} />}
      </div>
    </div>
  );
}
