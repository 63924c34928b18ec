import type { VNode } from "preact";
import type { Chart } from "../../model/chart";
import { seconds } from "../../model/format";
import type { Candidate } from "../../protocol/objects";
import { Icon, type IconName } from "../../ui/Icon";
import { Prose } from "../../ui/messages";
import { Meter, StateChip } from "../../ui/parts";

type Outcome = Candidate["outcome"];

const ICONS: Record<Outcome["kind"], IconName> = {
  holds: "check",
  fails: "close",
  counting: "history",
  skipped: "minus",
};

function verdict(outcome: Outcome): string {
  switch (outcome.kind) {
    case "holds":
      return "holds";
    case "fails":
      return "does not hold";
    case "counting":
      return outcome.length === null ? "not measured yet" : `${seconds(outcome.elapsed)} of ${seconds(outcome.length)}`;
    case "skipped":
      return `skipped: ${outcome.reason}`;
  }
}

/** Why an object stays where it is: each automatic transition, and what keeps it from being taken. */
export function Candidates({ chart, candidates }: { chart: Chart; candidates: Candidate[] }): VNode {
  if (candidates.length === 0)
    return <p class="muted">No automatic transition leads out of here. Only a call or a rule moves it.</p>;
  return (
    <>
      <p class="muted">Automatic transitions, in the order they are tried</p>
      <ol class="candidates">
        {candidates.map(({ label, block, way, to, outcome, written }, index) => (
          <li key={index} class={outcome.kind}>
            <Icon name={ICONS[outcome.kind]} />
            <code>{label}</code>
            <span class="target">
              <span class="muted">{way === "goto" ? "→" : way}</span>
              {to !== null && <StateChip chart={chart} name={to} />}
              {to === null && way !== "pop" && <span class="muted">its pick</span>}
            </span>
            <span class="verdict">
              {outcome.kind === "counting" && outcome.length !== null && (
                <Meter value={outcome.elapsed} most={outcome.length} />
              )}
              <span>
                <Prose text={verdict(outcome)} />
              </span>
            </span>
            <span class="block muted">{block}</span>
            {written && (
              <details>
                <summary class="location muted">{`${written.file}:${written.line}`}</summary>
                <pre class="source">{written.source ?? "The game cannot read this file from its working folder."}</pre>
              </details>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
