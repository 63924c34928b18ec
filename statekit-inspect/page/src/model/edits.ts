// Edits in words.

import type { CellAddress, Edit, Table } from "../protocol/tables";

export function describeCell({ object, state, field }: CellAddress): string {
  return [object === null ? "" : `@${object}`, state, field].filter(Boolean).join(".");
}

export function describeEdit({ cell, value }: Edit): string {
  if (value !== undefined) return `${describeCell(cell)} = ${JSON.stringify(value)}`;
  return cell.field === "extends" ? `${cell.state} is removed` : `${describeCell(cell)} has no value of its own`;
}

export function describeRenames({ renames }: Table): string[] {
  return renames.map(([old, name]) => `${old} is renamed ${name}`);
}

export function describeEdits(table: Table): string[] {
  return [...describeRenames(table), ...table.edits.map(describeEdit)];
}
