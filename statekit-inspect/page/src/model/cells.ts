// Looks up a cell of a table.

import type { Cell, CellAddress, Table } from "../protocol/tables";

export function cellAt({ columns, sheets }: Table, { object, state, field }: CellAddress): Cell | undefined {
  const row = sheets.find((sheet) => sheet.object === object)?.rows.find((row) => row.state === state);
  return row?.cells[columns.findIndex(({ name }) => name === field)];
}

/** Whether its value is written in its own entry. */
export function isOwn(cell: Cell | undefined, { object, state }: CellAddress): boolean {
  return cell?.from?.object === object && cell.from.state === state;
}
