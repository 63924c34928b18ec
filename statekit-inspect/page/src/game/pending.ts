// What the user has given a cell, for as long as the game has not taken it. It is kept by the table's file.

import { batch, computed, signal } from "@preact/signals";
import { describeCell, describeEdit } from "../model/edits";
import type { CellAddress, Json, OfTable } from "../protocol/tables";
import type { Failure } from "./call";
import { changeTable } from "./tables";

export interface Site extends OfTable {
  cell: CellAddress;
}

/** A value that has been sent. */
export interface Draft {
  site: Site;
  /** `undefined` for a reset. */
  value: Json | undefined;
  /** Left out while the game is being asked. */
  failure?: Failure;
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

export function keyOf({ file, cell: { object, state, field } }: Site): string {
  return JSON.stringify([file, object, state, field]);
}

function withEntry<T>(map: Map<string, T>, key: string, entry: T | undefined): Map<string, T> {
  const next = new Map(map);
  if (entry) next.set(key, entry);
  else next.delete(key);
  return next;
}

export function setTyped(key: string, typed: Typed | undefined): void {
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

/** Sets a cell, or with `undefined` resets it. */
export async function submit(site: Site, value: Json | undefined): Promise<void> {
  const [key, draft] = [keyOf(site), { site, value }];
  drafts.value = withEntry(drafts.value, key, draft);
  const outcome = await (value === undefined
    ? changeTable("table/reset", site)
    : changeTable("table/set", { ...site, value }));
  if (drafts.value.get(key) !== draft) return;
  drafts.value = withEntry(drafts.value, key, "ok" in outcome ? undefined : { ...draft, failure: outcome });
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
