import type { VNode } from "preact";
import { hasStop, toggleStop } from "../../game/commands";
import { isConnected } from "../../game/connection";
import { go, href } from "../../game/route";
import { savedTrace } from "../../game/trace";
import { useAnswer } from "../../game/useAnswer";
import { traits, type Chart } from "../../model/chart";
import { plural } from "../../model/format";
import type { StateInfo, WayOut } from "../../protocol/classes";
import type { Table } from "../../protocol/tables";
import { Button } from "../../ui/Button";
import { Prose } from "../../ui/messages";
import { Section, StateChip } from "../../ui/parts";
import { useKeys } from "../../ui/useKeys";
import { StateRules } from "./StateRules";

interface Props {
  chart: Chart;
  state: StateInfo;
}

function Actions({ chart, state, objects }: Props & { objects: number }): VNode {
  const stop = { class: chart.info.name, id: null, state: state.name };
  const list = (): void => go({ view: "objects", in: state.name, only: undefined, find: undefined, for: undefined });
  useKeys({ b: () => toggleStop(stop), o: list });
  return (
    <div class="actions">
      <Button icon="objects" label={`List ${plural(objects, "object")}`} shortcut="O" onClick={list} />
      <Button
        icon="stop"
        label="Pause on entry"
        shortcut="B"
        pressed={hasStop(stop)}
        disabled={!isConnected.value}
        onClick={() => toggleStop(stop)}
      />
    </div>
  );
}

interface EdgesProps extends Props {
  title: string;
  edges: WayOut[];
  /** The end to show. */
  end: "from" | "to";
}

function Edges({ chart, state, title, edges, end }: EdgesProps): VNode | null {
  if (edges.length === 0) return null;
  return (
    <Section title={title}>
      {edges.map((edge, index) => {
        const other = edge[end];
        return (
          <div key={index} class="fact">
            <span>
              <code>{edge.label}</code>
              {(edge.way === "push" || edge.way === "replace") && <span class="tag">{edge.way}</span>}
              {end === "to" && edge.from !== state.name && <span class="muted"> in {edge.from ?? "any state"}</span>}
              {edge.hindrance !== undefined && (
                <small class="muted hindrance">
                  <Prose text={edge.hindrance} />
                </small>
              )}
            </span>
            {other === null ? (
              <span class="muted">{end === "from" ? "any state" : edge.way === "pop" ? "pop" : "its pick"}</span>
            ) : (
              <a href={href({ state: other })}>
                <StateChip chart={chart} name={other} />
              </a>
            )}
          </div>
        );
      })}
    </Section>
  );
}

function Versions({ chart, state }: Props): VNode {
  const { answer, error } = useAnswer(
    "versions",
    { class: chart.info.name, state: state.authored?.runs ?? state.name },
    Infinity,
  );
  return (
    <Section title="What runs here">
      {error && (
        <p class="error-text">
          <Prose text={error} />
        </p>
      )}
      {answer?.length === 0 && <p class="muted">No function has a version in this state.</p>}
      {answer?.map(({ name, kind, ignored, blocks: [runs, ...supers] }) => (
        <div key={`${kind} ${name}`} class="fact">
          <span>
            <code class={ignored ? "ignored" : undefined}>{name}</code>
            {kind !== "function" && <span class="tag">{kind}</span>}
            {ignored && <span class="tag">ignored</span>}
          </span>
          <span class="blocks">
            {runs}
            {supers.map((block) => (
              <span key={block} class="muted" title="Reached by super">
                ↳ {block}
              </span>
            ))}
          </span>
        </div>
      ))}
    </Section>
  );
}

export function StateDetails({
  chart,
  table,
  state,
  objects,
}: Props & { table: Table | undefined; objects: number }): VNode {
  const { edges, initial, name } = chart.info;
  const tags = [
    state.name === initial && "initial",
    state.abstract && !state.region && "abstract",
    ...traits(state),
    state.base && `extends ${state.base}`,
    state.host && `within ${state.host}`,
    state.default && `default ${state.default}`,
    state.hasData && "has data",
    state.declaredIn !== name && `declared in ${state.declaredIn}`,
  ].filter(Boolean);
  const waysOut = (areTaken: boolean): WayOut[] => state.waysOut.filter(({ hindrance }) => !hindrance === areTaken);
  return (
    <div class="details">
      <div class="section">
        <h2>{state.name}</h2>
        {state.summary && <p>{state.summary}</p>}
        <div class="tags">
          {tags.map((tag, index) => (
            <span key={index} class="tag">
              {tag}
            </span>
          ))}
        </div>
        {!savedTrace && <Actions chart={chart} state={state} objects={objects} />}
      </div>
      {table && <StateRules table={table} state={state.name} />}
      {!savedTrace && <Versions chart={chart} state={state} />}
      <Edges chart={chart} state={state} title="Ways out" end="to" edges={waysOut(true)} />
      <Edges chart={chart} state={state} title="Not taken here" end="to" edges={waysOut(false)} />
      <Edges
        chart={chart}
        state={state}
        title="Ways in"
        end="from"
        edges={edges.filter(({ to }) => to === state.name)}
      />
    </div>
  );
}
