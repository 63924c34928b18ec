// Unsaved edits, kept in the browser so that they outlive the run of the game in which they were made.

import type { Edit, Table } from "../protocol/tables";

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

/** Whether somebody else has given the edit's cell another value in the file, which the edit would overwrite. */
export function isOvertaken(edit: Edit, { columns, sheets }: Table): boolean {
  const { object, state, field } = edit.cell;
  const row = sheets.find((sheet) => sheet.object === object)?.rows.find((row) => row.state === state);
  const cell = row?.cells[columns.findIndex((column) => column.name === field)];
  const own = JSON.stringify(cell?.from?.object === object && cell.from.state === state ? cell.value : undefined);
  return own !== JSON.stringify(edit.saved) && own !== JSON.stringify("value" in edit ? edit.value : undefined);
}

export function describeEdit(edit: Edit): string {
  const { object, state, field } = edit.cell;
  const place = [object === null ? "" : `@${object}`, state, field].filter(Boolean).join(".");
  return "value" in edit ? `${place} = ${JSON.stringify(edit.value)}` : `${place} inherits`;
}
