// What the user has given a cell, for as long as the game has not taken it. It is kept by the table's file.

import { batch, computed, signal } from "@preact/signals";
import { cellAt, isOwn } from "../model/cells";
import { describeCell, describeEdit } from "../model/edits";
import type { Cell, CellAddress, Json, OfTable } from "../protocol/tables";
import type { Failure } from "./call";
import { askTable, inTurn, tables } from "./tables";

export interface Site extends OfTable {
  cell: CellAddress;
}

/** Somebody else has changed the cell since the user began to. */
export interface Clash {
  kind: "clash";
}

/** A value that has been sent. */
export interface Draft {
  site: Site;
  /** `undefined` for a reset. */
  value: Json | undefined;
  /** Left out while the game is being asked. */
  failure?: Failure | Clash;
}

/** The text in one of a cell's fields. */
export interface Typed {
  site: Site;
  text: string;
  /** Why it is no value. */
  error?: string;
  commit: () => void;
}

export const drafts = signal(new Map<string, Draft>());
export const typedTexts = signal(new Map<string, Typed>());
/** Each cell as it was when the user began to change it. An entry counts only while its cell has something pending. */
const bases = new Map<string, Cell | undefined>();

export function keyOf({ file, cell: { object, state, field } }: Site): string {
  return JSON.stringify([file, object, state, field]);
}

function withEntry<T>(map: Map<string, T>, key: string, entry: T | undefined): Map<string, T> {
  const next = new Map(map);
  if (entry) next.set(key, entry);
  else next.delete(key);
  return next;
}

function cellNow({ table, cell }: Site): Cell | undefined {
  const shown = tables.peek().get(table);
  return shown && cellAt(shown, cell);
}

function isPending(key: string): boolean {
  return drafts.value.has(key) || [...typedTexts.value.values()].some(({ site }) => keyOf(site) === key);
}

function begin(site: Site): void {
  if (!isPending(keyOf(site))) bases.set(keyOf(site), cellNow(site));
}

/** What is pending was made from this. It stays on show, so that text does not end up in another item of a list. */
export function baseOf(key: string): Cell | undefined {
  return isPending(key) ? bases.get(key) : undefined;
}

export function setTyped(key: string, typed: Typed | undefined): void {
  if (typed) begin(typed.site);
  if (typed || typedTexts.value.has(key)) typedTexts.value = withEntry(typedTexts.value, key, typed);
}

/** One for each cell, with what it has in words. */
export const pendingEdits = computed(() => {
  const sent = [...drafts.value.values()].map(({ site, value }) => ({ site, text: describeEdit({ ...site, value }) }));
  const typed = [...typedTexts.value.values()].map(({ site, text }) => ({
    site,
    text: `${describeCell(site.cell)}: ${text}`,
  }));
  return [...new Map([...sent, ...typed].map((edit) => [keyOf(edit.site), edit])).values()];
});

/** With `onlyMistakes`, what may yet be applied stays. */
export function dropPending(isMeant: (site: Site) => boolean, onlyMistakes = false): void {
  const keep = <T extends { site: Site }>(map: Map<string, T>, isMistake: (entry: T) => boolean): Map<string, T> => {
    const kept = [...map].filter(([, entry]) => !isMeant(entry.site) || (onlyMistakes && !isMistake(entry)));
    return kept.length === map.size ? map : new Map(kept);
  };
  batch(() => {
    drafts.value = keep(drafts.value, ({ failure }) => failure?.kind === "refused");
    typedTexts.value = keep(typedTexts.value, ({ error }) => error !== undefined);
  });
}

function send({ site, value }: Draft): Promise<Draft["failure"]> {
  const { table, file, cell } = site;
  const written = (it: Cell | undefined): string => JSON.stringify(isOwn(it, cell) ? it?.value : undefined);
  return inTurn(async () => {
    // The file may have changed since the page last looked.
    const look = await askTable("table", { table, file });
    if ("error" in look) return look;
    const harmless = [written(bases.get(keyOf(site))), JSON.stringify(value)];
    if (!harmless.includes(written(cellNow(site)))) return { kind: "clash" };
    const outcome = await (value === undefined
      ? askTable("table/reset", site)
      : askTable("table/set", { ...site, value }));
    if ("error" in outcome) return outcome;
    bases.set(keyOf(site), cellNow(site));
    return undefined;
  });
}

/** Sets a cell, or with `undefined` resets it. */
export async function submit(site: Site, value: Json | undefined): Promise<void> {
  const [key, draft] = [keyOf(site), { site, value }];
  begin(site);
  drafts.value = withEntry(drafts.value, key, draft);
  const failure = await send(draft);
  if (drafts.value.get(key) === draft) drafts.value = withEntry(drafts.value, key, failure && { ...draft, failure });
}

/** Ends a clash in the user's favour. */
export function insist({ site, value }: Draft): void {
  bases.set(keyOf(site), cellNow(site));
  void submit(site, value);
}

/** Sends all that is being typed, and all that the game was not there to take. */
export function submitPending(): void {
  for (const { commit } of typedTexts.value.values()) commit();
  for (const { site, value, failure } of drafts.value.values()) {
    if (failure && failure.kind !== "refused") void submit(site, value);
  }
}

/** Only this page has them, so the browser asks before it is left. */
export function guardPendingEdits(): void {
  addEventListener("beforeunload", (event) => {
    if (pendingEdits.value.length > 0) event.preventDefault();
  });
}
