import type { VNode } from "preact";
import { adjust } from "../../game/route";
import type { Chart } from "../../model/chart";
import { count } from "../../model/format";
import { classes } from "../../ui/classes";

interface Props {
  chart: Chart;
  counts: Record<string, number>;
  picked: string | undefined;
}

/** One bar of how the objects are spread over the main line's states. A click on a part filters by it. */
export function Census({ chart, counts, picked }: Props): VNode {
  const objects = new Map(Object.entries(counts));
  const states = chart.outline.map(({ state }) => state.name).filter((name) => objects.has(name) && !chart.line(name));
  return (
    <div class="census">
      {states.map((name) => (
        <button
          key={name}
          type="button"
          tabIndex={-1}
          class={classes(chart.hue(name), picked !== undefined && !chart.lineage(name).includes(picked) && "faded")}
          style={{ flexGrow: objects.get(name) }}
          title={`${name}: ${count(objects.get(name) ?? 0)}`}
          onClick={() => adjust({ in: name === picked ? undefined : name })}
        >
          <b>{name}</b> {count(objects.get(name) ?? 0)}
        </button>
      ))}
    </div>
  );
}
