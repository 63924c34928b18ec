// Unsaved edits, kept in the browser so that they outlive the run of the game in which they were made.

import type { Table } from "../protocol/tables";

export type Edit = Table["edits"][number];

interface Kept {
  run: string;
  edits: Edit[];
}

/** The path is no part of it, since a game may edit a copy that lies somewhere else in each run. */
function keyOf(game: string, table: Table): string {
  return JSON.stringify(["statekit edits", game, table.name, table.class]);
}

export function keptEdits(game: string, table: Table): Kept | null {
  return JSON.parse(localStorage.getItem(keyOf(game, table)) ?? "null") as Kept | null;
}

export function keepEdits(game: string, run: string, table: Table): void {
  const kept: Kept = { run, edits: table.edits };
  if (kept.edits.length > 0) localStorage.setItem(keyOf(game, table), JSON.stringify(kept));
  else localStorage.removeItem(keyOf(game, table));
}

export function describeEdit(edit: Edit): string {
  const { object, state, field } = edit.cell;
  const place = [object === null ? "" : `@${object}`, state, field].filter(Boolean).join(".");
  return "value" in edit ? `${place} = ${JSON.stringify(edit.value)}` : `${place} inherits`;
}
