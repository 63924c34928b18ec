import type { VNode } from "preact";
import { classSummary } from "../../game/place";
import { go, href, toClass } from "../../game/route";
import { savedTrace } from "../../game/trace";
import { Graph } from "../../graph/Graph";
import type { Chart } from "../../model/chart";
import { clock, count } from "../../model/format";
import { edgeOf, endsOf, placesOf } from "../../model/transitions";
import type { Transition } from "../../protocol/history";
import { StateChip } from "../../ui/parts";
import { useKeys } from "../../ui/useKeys";

function Caption({ chart, transition }: { chart: Chart; transition: Transition }): VNode {
  const toObject = { ...toClass(transition.class), view: "object", id: transition.id };
  const name = `${transition.class} ${transition.id}`;
  const { from, to } = endsOf(transition);
  useKeys({ o: savedTrace ? undefined : () => go(toObject) });
  return (
    <>
      {savedTrace ? (
        <b>{name}</b>
      ) : (
        <a href={href(toObject)} title="Open the object (O)">
          {name}
        </a>
      )}
      <StateChip chart={chart} name={from} /> →{" "}
      {[to, ...transition.opened].map((state) => (
        <StateChip key={state} chart={chart} name={state} />
      ))}
      <code title={transition.why}>{transition.why}</code>
      <span class="spacer" />
      <span class="muted number">
        tick {count(transition.tick)} · {clock(transition.time)}
      </span>
    </>
  );
}

interface Props {
  chart: Chart;
  transition: Transition | undefined;
}

/** The graph as it was just after a transition. */
export function Moment({ chart, transition }: Props): VNode {
  const places = transition && placesOf(chart, transition);
  return (
    <div class="moment">
      <div class="caption" role="group" aria-label="Picked transition">
        {transition ? (
          <Caption chart={chart} transition={transition} />
        ) : (
          <span class="muted">Pick a transition, or press ← to step back.</span>
        )}
      </div>
      <Graph
        chart={chart}
        counts={transition ? undefined : chart.familyCounts(classSummary.value?.counts ?? {})}
        lit={places && [places.to, ...places.states]}
        move={transition && places && { ...places, key: transition.number, edge: edgeOf(chart, transition) }}
      />
    </div>
  );
}
