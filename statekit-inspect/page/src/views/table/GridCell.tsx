import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { sentence } from "../../model/format";
import type { Cell, CellAddress, Column, Control, Json, Table } from "../../protocol/tables";
import { Button } from "../../ui/Button";
import { classes } from "../../ui/classes";
import { Dialog } from "../../ui/Dialog";
import { chordOf, handleKey } from "../../ui/useKeys";
import { draftOf, setDraft, submit } from "./drafts";
import { Editor } from "./Editor";
import { summaryOf } from "./values";

interface Props {
  table: Table;
  address: CellAddress;
  column: Column;
  cell: Cell;
}

function needsDialog(control: Control): boolean {
  return control.kind === "optional"
    ? needsDialog(control.inner)
    : control.kind === "list" || control.kind === "nested";
}

function originOf({ from, value }: Cell, address: CellAddress): string {
  if (!from) return value === undefined || value === null ? "" : "default";
  if (from.object !== null) return `from @${from.object} ${from.state}`;
  return from.state === address.state ? "from the class" : `from ${from.state}`;
}

/** The loader gives a line for each state that a mistake reaches. */
function gistOf(error: string): string {
  const [first = "", ...others] = error.split("\n");
  return others.length > 0 ? `${sentence(first)} And ${others.length} more.` : sentence(first);
}

export function GridCell({ table, address, column, cell }: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  const draft = draftOf(table.name, address);
  const value = draft?.value === undefined ? cell.value : draft.value;
  const isOwn = cell.from?.object === address.object && cell.from.state === address.state;
  const canReset = isOwn && table.readOnly === null;
  const label = `${column.name || "value"} of ${address.state}`;

  const change = (changed: Json | undefined): void => void submit(table.name, address, changed);
  const reset = (): void => change(undefined);
  const drop = (): void => setDraft(table.name, address, undefined);

  const editor = (
    <fieldset disabled={table.readOnly !== null}>
      <Editor control={column.control} label={label} value={value} onChange={change} />
    </fieldset>
  );
  const error = draft?.error !== undefined && (
    <div class="error-text refusal" role="alert">
      <span title={draft.error}>{gistOf(draft.error)}</span>
      <Button look="bare" icon="close" label="Drop this edit" shortcut="Esc" tabIndex={-1} onClick={drop} />
    </div>
  );

  return (
    <td
      class={classes(isOwn ? "own" : "inherited", cell.edited && "edited", error && "refused")}
      data-cell={label}
      onKeyDown={(event) => {
        if (isOpen) return;
        if (error && chordOf(event) === "Enter" && event.target instanceof HTMLTextAreaElement) change(draft.value);
        handleKey(event, { "Ctrl+i": canReset ? reset : drop, Escape: error ? drop : undefined });
      }}
    >
      {needsDialog(column.control) ? (
        <button
          type="button"
          class="summary clip"
          aria-label={label}
          aria-haspopup="dialog"
          onClick={() => setOpen(true)}
        >
          {summaryOf(value ?? null)}
        </button>
      ) : (
        editor
      )}
      <div class="origin">
        <span class="clip">
          {[!isOwn && originOf(cell, address), cell.edited && "unsaved"].filter(Boolean).join(" · ")}
        </span>
        {canReset && (
          <button type="button" class="on-demand" tabIndex={-1} title="Reset to inherited (Ctrl+I)" onClick={reset}>
            reset
          </button>
        )}
      </div>
      {!isOpen && error}
      {isOpen && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          {column.doc && <p class="muted">{column.doc}</p>}
          {editor}
          {error}
        </Dialog>
      )}
    </td>
  );
}
