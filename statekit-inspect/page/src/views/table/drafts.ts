// What the user gave a cell, for as long as the game has not taken it.

import { signal } from "@preact/signals";
import { changeTable } from "../../game/tables";
import type { CellAddress, Json } from "../../protocol/tables";

export interface Draft {
  /** `undefined` for a reset. */
  value: Json | undefined;
  /** Left out while the game is being asked. */
  error?: string;
}

const drafts = signal(new Map<string, Draft>());

function keyOf(table: string, { object, state, field }: CellAddress): string {
  return JSON.stringify([table, object, state, field]);
}

export function draftOf(table: string, cell: CellAddress): Draft | undefined {
  return drafts.value.get(keyOf(table, cell));
}

export function setDraft(table: string, cell: CellAddress, draft: Draft | undefined): void {
  const next = new Map(drafts.value);
  if (draft) next.set(keyOf(table, cell), draft);
  else next.delete(keyOf(table, cell));
  drafts.value = next;
}

/** Sets a cell, or with `undefined` resets it. */
export async function submit(table: string, cell: CellAddress, value: Json | undefined): Promise<void> {
  const draft = { value };
  setDraft(table, cell, draft);
  const outcome = await (value === undefined
    ? changeTable("table/reset", { table, cell })
    : changeTable("table/set", { table, cell, value }));
  if (draftOf(table, cell) === draft)
    setDraft(table, cell, "ok" in outcome ? undefined : { value, error: outcome.error });
}
