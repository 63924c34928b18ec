import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isA } from "../../game/charts";
import { isConnected, status } from "../../game/connection";
import { classSummary } from "../../game/place";
import { adjust, href, route } from "../../game/route";
import { tables } from "../../game/tables";
import { useAnswer } from "../../game/useAnswer";
import { Graph } from "../../graph/Graph";
import type { Chart } from "../../model/chart";
import { clock, seconds, sentence } from "../../model/format";
import { edgeOf, endsOf, placesOf } from "../../model/transitions";
import type { Transition } from "../../protocol/history";
import { Banner, Empty, Notes, Prose, Refusal } from "../../ui/messages";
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
          <StateChip chart={chart} name={endsOf(transition).to} />
          <span class="clip muted" title={transition.why}>
            {transition.why}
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
    (table) => isA(chart.info.name, table.class) && table.sheets.some((sheet) => sheet.object === id),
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
  const transitions = useAnswer("history", { ...address, find: "", limit: RECENT }).answer?.transitions ?? [];
  const [target, setTarget] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const last = transitions.at(-1);
  const states = (paused: boolean): string[] =>
    object?.members
      .filter((member) => member.paused === paused)
      .map(({ authored, state }) => chart.today(authored, state)) ?? [];
  const main = object?.members[0];

  // A refusal is about one try, of one target, from one state.
  useEffect(() => setRefusal(undefined), [target, last?.number]);
  useEffect(() => {
    if (isConnected.value) setRefusal(undefined);
  }, [isConnected.value]);

  const namesake = useAnswer("objects", error && !object ? { ...address, offset: 0, limit: 1 } : null).answer?.rows[0];
  useEffect(() => {
    if (namesake?.id === id) adjust({ class: namesake.class });
  }, [namesake?.class, namesake?.id]);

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
      {error && !object && (
        <Empty icon="object" title={sentence(error)}>
          <a href={href({ view: "objects" })}>List the objects</a>
        </Empty>
      )}
      {object && main && (
        <div class="split">
          <Graph
            chart={chart}
            lit={states(false)}
            paused={states(true)}
            move={last && { ...placesOf(chart, last), key: last.number, edge: edgeOf(chart, last) }}
            picked={target}
            stops={status.value?.stops
              .filter((stop) =>
                stop.id === null ? isA(address.class, stop.class) : stop.class === address.class && stop.id === id,
              )
              .map((stop) => stop.state)}
            onPick={setTarget}
          />
          <aside class="panel scrolls">
            <section class="section" aria-label="Why">
              <h2 class="why">
                In{" "}
                <StateChip
                  chart={chart}
                  name={
                    chart.info.table === null ? (main.authored ?? main.state) : chart.today(main.authored, main.state)
                  }
                />{" "}
                for {main.atLeast && "at least "}
                {seconds(main.seconds)}
              </h2>
              <Candidates chart={chart} candidates={object.candidates} />
            </section>
            {object.idField !== null && <OwnEntries chart={chart} id={object.idField} />}
            <Members chart={chart} members={object.members} />
            <Memory chart={chart} object={object} />
            <Section title="Fields">
              {object.fields === null ? (
                <p class="muted">
                  Derive <code>Debug</code> for its struct to see them here.
                </p>
              ) : (
                <pre>{object.fields}</pre>
              )}
            </Section>
            <Recent chart={chart} transitions={transitions} />
          </aside>
        </div>
      )}
      <Refusal error={refusal} />
      {error && object && (
        <Banner tone="warning">
          <Prose text={sentence(error)} /> This is how it was last seen.
        </Banner>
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
