// What the user must know whichever view is open.

import type { VNode } from "preact";
import type { Failure } from "../game/call";
import { commandFailure } from "../game/commands";
import { outage, status } from "../game/connection";
import { dropPending, pendingEdits } from "../game/pending";
import { href, toClass } from "../game/route";
import { tables } from "../game/tables";
import { describeEdits } from "../model/edits";
import { plural } from "../model/format";
import { endsOf } from "../model/transitions";
import type { Transition } from "../protocol/history";
import { Button } from "../ui/Button";
import { Banner, Prose, Refusal } from "../ui/messages";

function Edits({ edits, where }: { edits: string[]; where: string }): VNode | null {
  if (edits.length === 0) return null;
  return (
    <details>
      <summary>{`${plural(edits.length, "unsaved edit")}: ${where}`}</summary>
      <pre>{edits.join("\n")}</pre>
    </details>
  );
}

function Outage({ failure }: { failure: Failure }): VNode {
  const edits = (areKept: boolean): string[] =>
    [...tables.value.values()]
      .filter(({ keepingFailure }) => (keepingFailure === null) === areKept)
      .flatMap((table) => describeEdits(table).map((edit) => `${table.name}: ${edit}`));
  const pending = pendingEdits.value.map(({ site, text }) => `${site.table}: ${text}`);
  const afterRestart = status.value?.keepsAddress
    ? "This page picks up again when it restarts."
    : "When you have started it again, open the new address that it prints.";
  const [title, advice] = {
    gone: ["The game is gone.", afterRestart],
    silent: ["The game does not answer.", "Perhaps a debugger has stopped it. This is how it was last seen."],
    locked: ["The game does not know this page’s token.", "Open the new address that it printed."],
    refused: ["The game refuses this page.", failure.error],
  }[failure.kind];
  return (
    <Banner tone={failure.kind === "silent" ? "warning" : "error"}>
      <b>{title}</b> <Prose text={advice ?? ""} />
      <Edits edits={edits(true)} where="kept beside the table’s file, where the next run finds them" />
      <Edits edits={[...pending, ...edits(false)]} where="only on this page" />
    </Banner>
  );
}

/** Edits for a file that the game no longer has open. */
function Stranded(): VNode | null {
  const files = new Set([...tables.value.values()].map(({ file }) => file));
  const edits = pendingEdits.value.filter(({ site }) => !files.has(site.file));
  if (edits.length === 0) return null;
  const drop = (): void => dropPending(({ file }) => !files.has(file));
  return (
    <Banner tone="warning" actions={<Button label="Drop them" onClick={drop} />}>
      <b>These edits are for a file that the game does not have open now.</b>
      <pre>{edits.map(({ site, text }) => `${site.file}: ${text}`).join("\n")}</pre>
    </Banner>
  );
}

function Stopped({ by }: { by: Transition }): VNode {
  const { from, to } = endsOf(by);
  return (
    <Banner tone="warning">
      <b>Paused:</b>{" "}
      <a href={href({ ...toClass(by.class), view: "object", id: by.id })}>
        {by.class} {by.id}
      </a>{" "}
      went from {from} to {[to, ...by.opened].join(" and ")} (<code>{by.why}</code>).
    </Banner>
  );
}

export function Alerts(): VNode {
  const now = outage.value ? null : status.value;
  return (
    <>
      {outage.value ? <Outage failure={outage.value} /> : <Stranded />}
      {now?.stalled && (
        <Banner tone="warning">
          <b>The game has stalled.</b> It has not called <code>running()</code> for two seconds. Perhaps a debugger has
          stopped it.
        </Banner>
      )}
      {now?.pausedBy && <Stopped by={now.pausedBy} />}
      <Refusal error={commandFailure.value} onDismiss={() => (commandFailure.value = undefined)} />
    </>
  );
}
