// What the user must know whichever view is open.

import type { VNode } from "preact";
import type { Failure } from "../game/call";
import { outage, status } from "../game/connection";
import { describeEdit } from "../game/keptEdits";
import { dismiss, notices } from "../game/notices";
import { href, toClass } from "../game/route";
import { tables } from "../game/tables";
import { causeOf } from "../model/causes";
import { plural } from "../model/format";
import type { Transition } from "../protocol/history";
import { Button } from "../ui/Button";
import { Banner } from "../ui/messages";

function Outage({ failure }: { failure: Failure }): VNode {
  const edits = [...tables.value.values()].flatMap(({ name, edits }) =>
    edits.map((edit) => `${name}: ${describeEdit(edit)}`),
  );
  const [title, advice] = {
    gone: ["The game is gone.", "This page picks up again when it restarts with the same port and token."],
    locked: ["The game does not know this page’s token.", "Open the new URL that it printed."],
    refused: ["The game refuses this page.", failure.error],
  }[failure.kind];
  return (
    <Banner tone="error">
      <b>{title}</b> {advice}
      {edits.length > 0 && (
        <details>
          <summary>This browser keeps {plural(edits.length, "unsaved edit")} for the next run on this port.</summary>
          <pre>{edits.join("\n")}</pre>
        </details>
      )}
    </Banner>
  );
}

function Stopped({ by }: { by: Transition }): VNode {
  return (
    <Banner tone="warning">
      <b>Paused:</b>{" "}
      <a href={href({ ...toClass(by.class), view: "object", id: by.id })}>
        {by.class} {by.id}
      </a>{" "}
      went from {by.from} to {by.to} ({causeOf(by)}).
    </Banner>
  );
}

export function Alerts(): VNode {
  const now = outage.value ? null : status.value;
  return (
    <>
      {outage.value && <Outage failure={outage.value} />}
      {now?.stalled && (
        <Banner tone="warning">
          <b>The game has stalled.</b> It has not called <code>running()</code> for two seconds. Perhaps a debugger has
          stopped it.
        </Banner>
      )}
      {now?.pausedBy && <Stopped by={now.pausedBy} />}
      {notices.value.map((notice) => (
        <Banner
          key={notice.text}
          tone={notice.tone}
          actions={<Button look="bare" icon="close" label="Dismiss" onClick={() => dismiss(notice)} />}
        >
          {notice.text}
          {notice.details && <pre>{notice.details.join("\n")}</pre>}
        </Banner>
      ))}
    </>
  );
}
