import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { status } from "../../game/connection";
import { classSummary } from "../../game/place";
import { adjust, href, route } from "../../game/route";
import { tables } from "../../game/tables";
import { useAnswer } from "../../game/useAnswer";
import { Graph } from "../../graph/Graph";
import { causeOf, edgeOf } from "../../model/causes";
import type { Chart } from "../../model/chart";
import { clock, seconds, sentence } from "../../model/format";
import type { Transition } from "../../protocol/history";
import { Banner, Empty, Notes } from "../../ui/messages";
import { Section, StateChip } from "../../ui/parts";
import { Candidates } from "./Candidates";
import { Members, Memory } from "./Members";
import { ObjectActions } from "./ObjectActions";
import { ObjectPicker } from "./ObjectPicker";

const RECENT = 8;

function Recent({ chart, transitions }: { chart: Chart; transitions: Transition[] }): VNode {
  return (
    <Section title="Last moves">
      {transitions.length === 0 && <p class="muted">None in the history.</p>}
      {transitions.toReversed().map((transition) => (
        <div key={transition.number} class="recent">
          <span class="number muted">{clock(transition.time)}</span>
          <StateChip chart={chart} name={transition.to} />
          <span class="clip muted" title={causeOf(transition)}>
            {causeOf(transition)}
          </span>
        </div>
      ))}
      <a href={href({ view: "history", scope: "object" })}>Its whole history</a>
    </Section>
  );
}

/** An entry for one object is easily forgotten, and often why it behaves unlike the others. */
function OwnEntries({ chart, id }: { chart: Chart; id: string }): VNode | null {
  const owning = [...tables.value.values()].filter(
    (table) => table.class === chart.info.name && table.sheets.some((sheet) => sheet.object === id),
  );
  if (owning.length === 0) return null;
  return (
    <div class="section">
      {owning.map(({ name }) => (
        <a key={name} href={href({ view: "table", table: name, sheet: id })}>
          It has entries of its own in the table “{name}”
        </a>
      ))}
    </div>
  );
}

function Live({ chart, id }: { chart: Chart; id: string }): VNode {
  const address = { class: chart.info.name, id };
  const { answer: object, error } = useAnswer("object", address);
  const transitions = useAnswer("history", { ...address, limit: RECENT }).answer?.transitions ?? [];
  const [target, setTarget] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const last = transitions.at(-1);
  const states = (paused: boolean): string[] =>
    object?.members.filter((member) => member.paused === paused).map((member) => member.state) ?? [];
  const [current] = states(false);

  return (
    <>
      <div class="toolbar">
        <h1 title={id}>
          <span class="muted">{chart.info.name}</span> {id}
        </h1>
        <ObjectPicker chart={chart} />
        <span class="spacer" />
        <ObjectActions chart={chart} id={id} target={target} onTarget={setTarget} onRefusal={setRefusal} />
      </div>
      <Notes notes={classSummary.value?.notes} />
      {refusal && <Banner tone="error">{sentence(refusal)}</Banner>}
      {error && object && <Banner tone="warning">{sentence(error)} This is how it was last seen.</Banner>}
      {error && !object && (
        <Empty icon="object" title={sentence(error)}>
          <a href={href({ view: "objects" })}>List the objects</a>
        </Empty>
      )}
      {object && current !== undefined && (
        <div class="split">
          <Graph
            chart={chart}
            lit={states(false)}
            paused={states(true)}
            move={last && { key: last.number, from: last.from, to: last.to, edge: edgeOf(chart, last) }}
            picked={target}
            stops={status.value?.stops
              .filter((stop) => stop.class === address.class && (stop.id ?? id) === id)
              .map((stop) => stop.state)}
            onPick={setTarget}
          />
          <aside class="panel scrolls">
            <section class="section" aria-label="Why">
              <h2 class="why">
                In <StateChip chart={chart} name={current} /> for {object.atLeast && "at least "}
                {seconds(object.seconds)}
              </h2>
              <Candidates chart={chart} candidates={object.candidates} />
            </section>
            <OwnEntries chart={chart} id={id} />
            <Members chart={chart} members={object.members} />
            <Memory chart={chart} object={object} />
            <Recent chart={chart} transitions={transitions} />
          </aside>
        </div>
      )}
    </>
  );
}

/** Until the user picks an object, the class's first one is picked for them. */
function FirstObject({ chart }: { chart: Chart }): VNode | null {
  const { answer } = useAnswer("objects", { class: chart.info.name, offset: 0, limit: 1 });
  const id = answer?.rows[0]?.id;
  useEffect(() => {
    if (id !== undefined) adjust({ id });
  }, [id]);
  return answer?.total === 0 ? <Empty icon="object" title={`The game has no ${chart.info.name} now`} /> : null;
}

export function ObjectView({ chart }: { chart: Chart }): VNode {
  const { id } = route.value;
  return id === undefined ? <FirstObject chart={chart} /> : <Live key={id} chart={chart} id={id} />;
}
