// Small pieces that several views share.

import type { ComponentChildren, VNode } from "preact";
import type { Chart } from "../model/chart";
import { clamp } from "../model/format";
import { classes } from "./classes";

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="section" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function StateChip({ chart, name }: { chart: Chart | undefined; name: string }): VNode {
  return <span class={classes("chip", chart?.hue(name), chart?.state(name)?.authored && "authored")}>{name}</span>;
}

export function Meter({ value, most }: { value: number; most: number }): VNode {
  return (
    <span class="meter">
      <span style={{ width: `${most > 0 ? clamp(value / most, 0, 1) * 100 : 0}%` }} />
    </span>
  );
}

/** The options of a `select` of states, indented by family. */
export function StateOptions({ chart }: { chart: Chart }): VNode {
  return (
    <>
      {chart.outline.map(({ state, depth }) => (
        <option key={state.name} value={state.name}>
          {"\u2003".repeat(depth) + state.name}
        </option>
      ))}
    </>
  );
}
