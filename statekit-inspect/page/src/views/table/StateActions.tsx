// Adds, changes and removes the states that a table adds.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Outcome } from "../../game/call";
import { isConnected } from "../../game/connection";
import { dropPending } from "../../game/pending";
import { changeTable, ofTable } from "../../game/tables";
import type { Row, Table } from "../../protocol/tables";
import { Button } from "../../ui/Button";
import { useKeys } from "../../ui/useKeys";
import { FormDialog } from "./FormDialog";
import { ChoiceEditor } from "./simpleEditors";
import { textOf } from "./values";

interface Declaration {
  name: string;
  base: string;
}

interface DialogProps {
  title: string;
  action: string;
  hint: string;
  bases: string[];
  first: Declaration;
  onSubmit: (declaration: Declaration) => Promise<Outcome<unknown>>;
  onClose: () => void;
}

function StateDialog({ hint, bases, first, onSubmit, ...form }: DialogProps): VNode {
  const [name, setName] = useState(first.name);
  const [base, setBase] = useState(first.base);
  return (
    <FormDialog {...form} disabled={name.trim() === ""} onSubmit={() => onSubmit({ name: name.trim(), base })}>
      <label class="field">
        <span>Name</span>
        <input
          type="text"
          autofocus
          spellcheck={false}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <div class="field">
        <span>Extends</span>
        <ChoiceEditor options={bases} label="Extends" value={base} onChange={(value) => setBase(textOf(value))} />
      </div>
      <p class="muted">{hint}</p>
    </FormDialog>
  );
}

interface NewProps {
  table: Table;
  /** The state to extend, unless the user picks another. */
  base?: string;
  onAdded?: (name: string) => void;
}

export function NewStateButton({ table, base, onAdded }: NewProps): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const bases = table.readOnly === null ? (table.rules?.bases ?? []) : [];
  useKeys({ n: bases.length > 0 ? () => setOpen(true) : undefined });
  const first = bases.find((name) => name === base) ?? bases[0];
  if (first === undefined) return null;
  const add = async (declaration: Declaration): Promise<Outcome<unknown>> => {
    const outcome = await changeTable("table/state", { ...ofTable(table), change: "add", ...declaration });
    if ("ok" in outcome) onAdded?.(declaration.name);
    return outcome;
  };
  return (
    <>
      <Button icon="add" label="New state" shortcut="N" disabled={!isConnected.value} onClick={() => setOpen(true)} />
      {isOpen && (
        <StateDialog
          title="A new state"
          action="Add the state"
          hint="It starts with the properties and rules of the state that it extends, and runs that state’s code."
          bases={bases}
          first={{ name: "", base: first }}
          onSubmit={add}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

/** For an authored state. */
export function StateButtons({ table, row, look }: { table: Table; row: Row; look?: "bare" }): VNode | null {
  const [dialog, setDialog] = useState<"change" | "remove">();
  const { state, extends: base } = row;
  if (base === null || table.readOnly !== null) return null;
  const close = (): void => setDialog(undefined);
  const change = async (changed: Declaration): Promise<Outcome<unknown>> => {
    const cell = { object: null, state, field: "extends" };
    const outcome = await changeTable("table/set", { ...ofTable(table), cell, value: changed.base });
    if ("error" in outcome) return outcome;
    return changeTable("table/state", { ...ofTable(table), change: "rename", state, name: changed.name });
  };
  const remove = (): Promise<Outcome<unknown>> => {
    dropPending(({ file, cell }) => file === table.file && cell.state === state);
    return changeTable("table/state", { ...ofTable(table), change: "remove", state });
  };
  const disabled = !isConnected.value;
  return (
    <span class="state-buttons">
      <Button
        look={look}
        icon="edit"
        label={`Rename ${state}…`}
        disabled={disabled}
        onClick={() => setDialog("change")}
      />
      <Button
        look={look}
        icon="remove"
        label={`Remove ${state}…`}
        disabled={disabled}
        onClick={() => setDialog("remove")}
      />
      {dialog === "change" && (
        <StateDialog
          title={`The state ${state}`}
          action="Apply"
          hint="Rules that name it get the new name. The old one stays as an alias, by which saved games still find it."
          bases={table.rules?.bases.filter((name) => name !== state) ?? []}
          first={{ name: state, base }}
          onSubmit={change}
          onClose={close}
        />
      )}
      {dialog === "remove" && (
        <FormDialog title={`Remove ${state}?`} action="Remove" isDangerous onSubmit={remove} onClose={close}>
          <p>
            Its properties and rules go with it. Rules that lead to it, and states that extend it, get <b>{base}</b> in
            its place. An object that is in it acts as its compiled state.
          </p>
        </FormDialog>
      )}
    </span>
  );
}
