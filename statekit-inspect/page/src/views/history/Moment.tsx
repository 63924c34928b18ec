import type { VNode } from "preact";
import { classSummary } from "../../game/place";
import { go, href, toClass } from "../../game/route";
import { savedTrace } from "../../game/trace";
import { Graph } from "../../graph/Graph";
import { causeOf, edgeOf } from "../../model/causes";
import type { Chart } from "../../model/chart";
import { clock, count } from "../../model/format";
import { statesAfter, type Stay } from "../../model/stays";
import type { Transition } from "../../protocol/history";
import { StateChip } from "../../ui/parts";
import { useKeys } from "../../ui/useKeys";

function Caption({ chart, transition }: { chart: Chart; transition: Transition }): VNode {
  const toObject = { ...toClass(transition.class), view: "object", id: transition.id };
  const name = `${transition.class} ${transition.id}`;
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
      <StateChip chart={chart} name={transition.from} /> → <StateChip chart={chart} name={transition.to} />
      <code>{causeOf(transition)}</code>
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
  stays: Stay[];
}

/** The graph as it was just after a transition. */
export function Moment({ chart, transition, stays }: Props): VNode {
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
        lit={transition && [transition.to, ...statesAfter(stays, transition)]}
        move={transition && { ...transition, key: transition.number, edge: edgeOf(chart, transition) }}
      />
    </div>
  );
}
