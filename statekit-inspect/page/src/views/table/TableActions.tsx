// Undo, save and the rest, and what the user must know of a table's file, for each view that edits it.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isConnected, run } from "../../game/connection";
import { dropPending, keyOf, pendingEdits, submitPending } from "../../game/pending";
import { changeTable, ofTable } from "../../game/tables";
import { describeEdits } from "../../model/edits";
import { plural, sentence } from "../../model/format";
import type { Table } from "../../protocol/tables";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Banner, Prose, Refusal } from "../../ui/messages";
import { useKeys } from "../../ui/useKeys";
import { MergeDialog } from "./MergeDialog";

const PROBLEMS = {
  broken: "The file is broken, so the game keeps the old table.",
  missing: "The file is gone, so the game keeps the old table.",
  conflict: "The file has changed on disk under your unsaved edits.",
  misfit: "The game no longer takes all of your unsaved edits, so it goes by the file.",
};

/** The last action that failed. It is shown for as long as the table is as it was then. */
const failure = signal<{ occasion: string; error: string } | undefined>(undefined);

function occasionOf({ file, revision }: Table): string {
  return JSON.stringify([run.value, file, revision, isConnected.value]);
}

export function reportFailure(table: Table, error: string | undefined): void {
  failure.value = error === undefined ? undefined : { occasion: occasionOf(table), error };
}

async function act(table: Table, action: "undo" | "redo" | "save" | "discard"): Promise<void> {
  if (action === "save") submitPending();
  if (action === "discard") dropPending(({ file }) => file === table.file);
  const outcome = await changeTable(`table/${action}`, ofTable(table));
  reportFailure(table, "error" in outcome ? outcome.error : undefined);
}

/** The edits that the game has, and those of other cells that only this page has. */
function unsavedIn(table: Table): { count: number; pending: string[] } {
  const edited = new Set(table.edits.map(({ cell }) => keyOf({ ...ofTable(table), cell })));
  const pending = pendingEdits.value.filter(({ site }) => site.file === table.file);
  const others = pending.filter(({ site }) => !edited.has(keyOf(site)));
  return { count: table.unsaved + others.length, pending: pending.map(({ text }) => text) };
}

function DiscardDialog({ table, onClose }: { table: Table; onClose: () => void }): VNode {
  const { count, pending } = unsavedIn(table);
  const edits = describeEdits(table);
  const discard = (): void => {
    void act(table, "discard");
    onClose();
  };
  return (
    <Dialog title={`Discard ${plural(count, "unsaved edit")}?`} onClose={onClose}>
      <pre>{[...edits, ...pending].join("\n")}</pre>
      {table.unsaved > edits.length && <p>The others are in other tables of the same file.</p>}
      <div class="actions">
        <Button label="Keep them" onClick={onClose} />
        <Button look="danger" label="Discard" onClick={discard} />
      </div>
    </Dialog>
  );
}

export function TableActions({ table }: { table: Table }): VNode {
  const [isDiscarding, setDiscarding] = useState(false);
  const unsaved = unsavedIn(table).count;
  const canChange = isConnected.value && table.readOnly === null;
  const can = {
    undo: canChange && table.canUndo,
    redo: canChange && table.canRedo,
    save: canChange && (unsaved > 0 || table.problem?.kind === "missing"),
  };
  const action = (name: keyof typeof can) => (): void => {
    if (can[name]) void act(table, name);
  };
  const [undo, redo, save] = [action("undo"), action("redo"), action("save")];
  useKeys({ "Ctrl+s": save, "Ctrl+z": undo, "Ctrl+Shift+z": redo, "Ctrl+y": redo });
  return (
    <>
      <span role="status" class={unsaved > 0 ? "unsaved" : "muted"}>
        {table.readOnly !== null ? "Read-only" : unsaved > 0 ? plural(unsaved, "unsaved edit") : "No unsaved edits"}
      </span>
      <Button look="bare" icon="undo" label="Undo" shortcut="Ctrl+Z" disabled={!can.undo} onClick={undo} />
      <Button look="bare" icon="redo" label="Redo" shortcut="Ctrl+Shift+Z" disabled={!can.redo} onClick={redo} />
      <Button label="Discard…" disabled={!canChange || unsaved === 0} onClick={() => setDiscarding(true)} />
      <Button look="primary" label="Save" shortcut="Ctrl+S" disabled={!can.save} onClick={save} />
      {isDiscarding && <DiscardDialog table={table} onClose={() => setDiscarding(false)} />}
    </>
  );
}

export function TableAlerts({ table }: { table: Table }): VNode {
  const [dialog, setDialog] = useState<"merge" | "discard">();
  const close = (): void => setDialog(undefined);
  const { problem, differences, keepingFailure, readOnly, note } = table;
  const ways = differences && (
    <>
      <Button label="Merge…" disabled={!isConnected.value} onClick={() => setDialog("merge")} />
      <Button label="Take the file alone…" disabled={!isConnected.value} onClick={() => setDialog("discard")} />
    </>
  );
  return (
    <>
      {[note, readOnly].map(
        (text) =>
          text !== null && (
            <Banner key={text} tone="info">
              <Prose text={text} />
            </Banner>
          ),
      )}
      {keepingFailure !== null && (
        <Banner tone="warning">
          <Prose text={sentence(keepingFailure)} />
        </Banner>
      )}
      {problem && (
        <Banner tone={differences ? "warning" : "error"} actions={ways}>
          <b>{PROBLEMS[problem.kind]}</b>
          {problem.kind !== "conflict" && (
            // A parser's own message points at a place in a line, which only a fixed width shows.
            <p class={problem.message.includes(" |\n") ? "lines parser" : "lines"}>
              <Prose text={problem.message} />
            </p>
          )}
        </Banner>
      )}
      <Refusal
        error={failure.value?.occasion === occasionOf(table) ? failure.value.error : undefined}
        onDismiss={() => reportFailure(table, undefined)}
      />
      {dialog === "discard" && <DiscardDialog table={table} onClose={close} />}
      {dialog === "merge" && differences && (
        <MergeDialog key={table.revision} table={table} differences={differences} onClose={close} />
      )}
    </>
  );
}
