import { chordOf } from "../../ui/useKeys";

const STEPS: Record<string, [rows: number, columns: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function focusCell(cell: Element | null | undefined): void {
  const control = cell?.querySelector<HTMLElement>("textarea, select, [role=switch], .summary");
  control?.focus();
  if (control instanceof HTMLTextAreaElement) control.select();
}

/** Whether the caret has somewhere to go within its text. */
function movesCaret(
  { value, selectionStart, selectionEnd }: HTMLTextAreaElement,
  rows: number,
  columns: number,
): boolean {
  if (selectionEnd - selectionStart === value.length) return false;
  const ahead = rows + columns < 0 ? value.slice(0, selectionStart) : value.slice(selectionEnd);
  return rows === 0 ? ahead !== "" : ahead.includes("\n");
}

/** The arrows move from cell to cell, as in a spreadsheet. */
export function handleGridKey(event: KeyboardEvent): void {
  const { target } = event;
  if (!(target instanceof HTMLElement) || target.closest("dialog") || event.defaultPrevented || event.shiftKey) return;

  const step = STEPS[chordOf(event)];
  const [cell, row] = [target.closest("td"), target.closest("tr")];
  if (!step || !cell || !row || (target instanceof HTMLTextAreaElement && movesCaret(target, ...step))) return;
  event.preventDefault();
  focusCell(row.closest("table")?.rows[row.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]]);
}
