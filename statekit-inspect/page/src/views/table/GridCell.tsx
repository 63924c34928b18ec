import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Failure } from "../../game/call";
import { baseOf, drafts, dropPending, insist, keyOf, submit, type Site } from "../../game/pending";
import { ofTable } from "../../game/tables";
import { isOwn as isOwnAt } from "../../model/cells";
import { sentence } from "../../model/format";
import type { Cell, CellAddress, Column, Control, Json, Table } from "../../protocol/tables";
import { Button } from "../../ui/Button";
import { classes } from "../../ui/classes";
import { Dialog } from "../../ui/Dialog";
import { Prose } from "../../ui/messages";
import { chordOf, handleKey } from "../../ui/useKeys";
import { EditingContext } from "./editing";
import { Editor } from "./Editor";
import { describeRules } from "./rules";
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
    : ["list", "nested", "tuple", "variants", "rules"].includes(control.kind);
}

function linesOf({ control }: Column, value: Json | undefined): string[] {
  return control.kind === "rules" ? describeRules(value) : [summaryOf(value ?? null)];
}

function originOf({ from, value }: Cell, address: CellAddress): string {
  if (!from) return value === undefined || value === null ? "" : "default";
  if (from.object !== null) return `from @${from.object} ${from.state}`;
  return from.state === address.state ? "from the class" : `from ${from.state}`;
}

/** The loader gives a line for each state that a mistake reaches. */
function gistOf({ error, kind }: Failure): string {
  if (kind !== "refused") return "The game has not taken this. Once it is back, Enter or Save applies it.";
  const [first = "", ...others] = error.split("\n");
  return others.length > 0 ? `${sentence(first)} And ${others.length} more.` : sentence(first);
}

export function GridCell({ table, address, column, cell }: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  const site = { ...ofTable(table), cell: address };
  const key = keyOf(site);
  const draft = useMemo(() => computed(() => drafts.value.get(key)), [key]).value;
  const base = useMemo(() => computed(() => baseOf(key)), [key]).value;
  const value = draft?.value === undefined ? (base ?? cell).value : draft.value;
  const isOwn = isOwnAt(cell, address);
  const canReset = isOwn && table.readOnly === null;
  const label = `${column.name || "value"} of ${address.state}`;
  const remarks = [!isOwn && originOf(cell, address), cell.edited && "unsaved"];

  const change = (changed: Json | undefined): void => void submit(site, changed);
  const isThis = (other: Site): boolean => keyOf(other) === key;
  const drop = (): void => dropPending(isThis);
  const reset = (): void => {
    drop();
    change(undefined);
  };

  // A mistake must not hide a value that has come since, by an undo or from the file.
  const given = JSON.stringify(cell.value);
  const lastGiven = useRef(given);
  useEffect(() => {
    if (lastGiven.current !== given) dropPending(isThis, true);
    lastGiven.current = given;
  }, [given]);

  const editor = (
    <fieldset disabled={table.readOnly !== null}>
      <EditingContext.Provider value={{ site, targets: table.rules?.targets ?? [] }}>
        <Editor control={column.control} label={label} value={value} onChange={change} />
      </EditingContext.Provider>
    </fieldset>
  );
  const error = draft?.failure && (
    <div class="error-text refusal" role="alert">
      {draft.failure.kind === "clash" ? (
        <span>
          It was changed meanwhile, to <code>{linesOf(column, cell.value).join("; ")}</code>.{" "}
          <Button label="Replace that with mine" onClick={() => insist(draft)} />
        </span>
      ) : (
        <span title={draft.failure.error}>
          <Prose text={gistOf(draft.failure)} />
        </span>
      )}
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
        <button type="button" class="summary" aria-label={label} aria-haspopup="dialog" onClick={() => setOpen(true)}>
          {linesOf(column, value).map((line, index) => (
            <span key={index} class="clip">
              {line}
            </span>
          ))}
        </button>
      ) : (
        editor
      )}
      <div class="origin">
        <span class="clip">{error ? "not applied" : remarks.filter(Boolean).join(" · ")}</span>
        {canReset && (
          <button type="button" class="on-demand" tabIndex={-1} title="Reset to inherited (Ctrl+I)" onClick={reset}>
            reset
          </button>
        )}
      </div>
      {!isOpen && error}
      {cell.warning !== undefined && !draft && (
        <div class="error-text">
          <Prose text={sentence(cell.warning)} />
        </div>
      )}
      {isOpen && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          {column.doc && <p class="muted">{column.doc}</p>}
          {!isOwn && cell.from && (
            <p class="muted">It inherits this {originOf(cell, address)}. A change gives it a copy of its own.</p>
          )}
          {editor}
          {error}
        </Dialog>
      )}
    </td>
  );
}
