// Keeps every table as the game has it, whichever view is open, and makes unsaved edits again after a restart.

import { signal } from "@preact/signals";
import { plural } from "../model/format";
import type { Calls, Status } from "../protocol/calls";
import type { Table } from "../protocol/tables";
import { call, type Body, type Outcome } from "./call";
import { status } from "./connection";
import { describeEdit, keepEdits, keptEdits, type Edit } from "./keptEdits";
import { notify } from "./notices";

type Change = Exclude<Extract<keyof Calls, `table/${string}`>, "table/schema">;

export const tables = signal(new Map<string, Table>());

const runOf = new Map<string, string>();
const syncing = new Set<string>();

/** One thing at a time, in the order asked, also among several tabs. */
async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  return await navigator.locks.request("statekit tables", work);
}

function show(table: Table, { game, run }: Status): void {
  runOf.set(table.name, run);
  tables.value = new Map(tables.value).set(table.name, table);
  keepEdits(game, run, table);
}

/** Gives `null` if the game went away meanwhile. */
async function makeAgain(table: Table, edits: Edit[]): Promise<Table | null> {
  const refusals: string[] = [];
  let edited = table;
  for (const edit of edits) {
    const body = { table: table.name, cell: edit.cell };
    const outcome = await ("value" in edit
      ? call("table/set", { ...body, value: edit.value })
      : call("table/reset", body));
    if ("ok" in outcome) edited = outcome.ok;
    else if (outcome.kind === "refused") refusals.push(`${describeEdit(edit)}: ${outcome.error}`);
    else return null;
  }
  const made = `The game restarted. Made ${plural(edits.length - refusals.length, "unsaved edit")} to “${table.name}” again`;
  notify(
    refusals.length > 0
      ? { tone: "error", text: `${made}, but it refused these:`, details: refusals }
      : { tone: "info", text: `${made}.` },
  );
  return edited;
}

async function sync(name: string, now: Status): Promise<void> {
  const outcome = await call("table", { table: name });
  // Taking a newer run's clean table for this run's would forget the edits.
  const after = await call("status", {});
  if ("error" in outcome || "error" in after || after.ok.run !== now.run) return;
  const kept = keptEdits(now.game, outcome.ok);
  const table = kept && kept.run !== now.run ? await makeAgain(outcome.ok, kept.edits) : outcome.ok;
  if (table) show(table, now);
}

export function followTables(): void {
  status.subscribe((now) => {
    if (!now) return;
    for (const { name, revision, hasProblem } of now.tables) {
      const known = tables.peek().get(name);
      const isCurrent = runOf.get(name) === now.run && known?.revision === revision && known.hasProblem === hasProblem;
      if (isCurrent || syncing.has(name)) continue;
      syncing.add(name);
      void inTurn(() => sync(name, now)).finally(() => syncing.delete(name));
    }
  });
}

export function changeTable<Name extends Change>(name: Name, body: Body<Name>): Promise<Outcome<Table>> {
  return inTurn(async () => {
    const outcome: Outcome<Table> = await call(name, body);
    const now = status.peek();
    if ("ok" in outcome && now && runOf.get(outcome.ok.name) === now.run) show(outcome.ok, now);
    return outcome;
  });
}
