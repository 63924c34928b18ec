import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../../game/call";
import { isConnected } from "../../game/connection";
import { describeEdit } from "../../game/keptEdits";
import { route } from "../../game/route";
import { changeTable } from "../../game/tables";
import { plural, sentence } from "../../model/format";
import type { Table } from "../../protocol/tables";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { download } from "../../ui/download";
import { Banner } from "../../ui/messages";
import { Search } from "../../ui/Search";
import { useKeys } from "../../ui/useKeys";
import { Grid } from "./Grid";
import { sheetOf, Sheets } from "./Sheets";

const PROBLEMS = {
  broken: "The file is broken, so the game keeps the old table.",
  missing: "The file is gone, so the game keeps the old table.",
  conflict: "The file has changed on disk under your unsaved edits.",
};

function DiscardDialog({
  table,
  onDiscard,
  onClose,
}: {
  table: Table;
  onDiscard: () => void;
  onClose: () => void;
}): VNode {
  return (
    <Dialog title={`Discard ${plural(table.unsaved, "unsaved edit")}?`} onClose={onClose}>
      <pre>{table.edits.map(describeEdit).join("\n")}</pre>
      <div class="actions">
        <Button label="Keep them" onClick={onClose} />
        <Button
          look="danger"
          label="Discard"
          onClick={() => {
            onDiscard();
            onClose();
          }}
        />
      </div>
    </Dialog>
  );
}

export function TableView({ table }: { table: Table }): VNode {
  const [search, setSearch] = useState("");
  const [failure, setFailure] = useState<string>();
  const [isDiscarding, setDiscarding] = useState(false);
  const { name, path, problem, unsaved, readOnly } = table;
  const sheet = sheetOf(table, route.value.sheet ?? null);
  const canChange = isConnected.value && readOnly === null;

  const action = (verb: "undo" | "redo" | "save" | "merge" | "discard") => (): void => {
    if (!canChange) return;
    void changeTable(`table/${verb}`, { table: name }).then((outcome) =>
      setFailure("error" in outcome ? outcome.error : undefined),
    );
  };
  const [undo, redo, save] = [action("undo"), action("redo"), action("save")];
  const downloadSchema = async (): Promise<void> => {
    const outcome = await call("table/schema", { table: name });
    if ("ok" in outcome)
      download(`${name}.schema.json`, "application/json", `${JSON.stringify(outcome.ok, null, 2)}\n`);
    else setFailure(outcome.error);
  };
  const when = (isPossible: boolean, act: () => void): (() => void) | undefined => (isPossible ? act : undefined);
  useKeys({
    "Ctrl+s": save,
    "Ctrl+z": when(table.canUndo, undo),
    "Ctrl+Shift+z": when(table.canRedo, redo),
    "Ctrl+y": when(table.canRedo, redo),
  });

  return (
    <>
      <div class="toolbar">
        <h1>{name}</h1>
        <code class="muted clip" title={path}>
          {path}
        </code>
        <span class="spacer" />
        <span role="status" class={unsaved > 0 ? "unsaved" : "muted"}>
          {readOnly !== null ? "Read-only" : unsaved > 0 ? plural(unsaved, "unsaved edit") : "No unsaved edits"}
        </span>
        <Button
          look="bare"
          icon="undo"
          label="Undo"
          shortcut="Ctrl+Z"
          disabled={!canChange || !table.canUndo}
          onClick={undo}
        />
        <Button
          look="bare"
          icon="redo"
          label="Redo"
          shortcut="Ctrl+Shift+Z"
          disabled={!canChange || !table.canRedo}
          onClick={redo}
        />
        <Button label="Discard…" disabled={!canChange || unsaved === 0} onClick={() => setDiscarding(true)} />
        <Button look="primary" label="Save" shortcut="Ctrl+S" disabled={!canChange || unsaved === 0} onClick={save} />
      </div>
      <div class="toolbar">
        <Sheets table={table} object={sheet.object} />
        <span class="spacer" />
        <Search label="Find a state" value={search} onInput={setSearch} />
        <Button icon="download" label="Schema" disabled={!isConnected.value} onClick={() => void downloadSchema()} />
      </div>
      {readOnly !== null && <Banner tone="info">{sentence(readOnly)}</Banner>}
      {problem && (
        <Banner
          tone={problem.kind === "conflict" ? "warning" : "error"}
          actions={
            problem.kind === "conflict" && (
              <>
                <Button label="Keep my edits on top of it" disabled={!canChange} onClick={action("merge")} />
                <Button label="Take the file alone…" disabled={!canChange} onClick={() => setDiscarding(true)} />
              </>
            )
          }
        >
          <b>{PROBLEMS[problem.kind]}</b>
          {problem.kind !== "conflict" && <pre>{problem.message}</pre>}
        </Banner>
      )}
      {failure && (
        <Banner
          tone="error"
          actions={<Button look="bare" icon="close" label="Dismiss" onClick={() => setFailure(undefined)} />}
        >
          {sentence(failure)}
        </Banner>
      )}
      <Grid key={sheet.object} table={table} sheet={sheet} search={search} />
      {isDiscarding && (
        <DiscardDialog table={table} onDiscard={action("discard")} onClose={() => setDiscarding(false)} />
      )}
    </>
  );
}
