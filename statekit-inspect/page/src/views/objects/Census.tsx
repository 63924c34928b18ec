import type { VNode } from "preact";
import { adjust, type Route } from "../../game/route";
import type { Chart } from "../../model/chart";
import { count } from "../../model/format";
import { classes } from "../../ui/classes";

interface Props {
  chart: Chart;
  counts: Record<string, number>;
  picked: string | undefined;
  /** The states that extend the picked one are left out. */
  isExact: boolean;
}

/** One bar of how the objects are spread over the main line's states. A click on a part lists just those that it counts. */
export function Census({ chart, counts, picked, isExact }: Props): VNode {
  const objects = new Map(Object.entries(counts));
  const states = chart.outline.map(({ state }) => state.name).filter((name) => objects.has(name) && !chart.line(name));
  const filterBy = (name: string): Route => {
    const only = chart.inside(name).length > 0 ? "yes" : undefined;
    const isSet = name === picked && isExact === (only !== undefined);
    return isSet ? { in: undefined, only: undefined } : { in: name, only };
  };
  return (
    <div class="census">
      {states.map((name) => (
        <button
          key={name}
          type="button"
          tabIndex={-1}
          class={classes(
            chart.hue(name),
            picked !== undefined && !(isExact ? [name] : chart.lineage(name)).includes(picked) && "faded",
          )}
          style={{ flexGrow: objects.get(name) }}
          title={`${name}: ${count(objects.get(name) ?? 0)}`}
          onClick={() => adjust(filterBy(name))}
        >
          <b>{name}</b> {count(objects.get(name) ?? 0)}
        </button>
      ))}
    </div>
  );
}
