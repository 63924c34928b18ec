// Keeps every table as the game has it, whichever view is open.

import { signal } from "@preact/signals";
import type { Calls } from "../protocol/calls";
import type { OfTable, Table } from "../protocol/tables";
import { call, type Body, type Outcome } from "./call";
import { outage, refresh, status } from "./connection";

type Change = Exclude<Extract<keyof Calls, `table/${string}`>, "table/schema">;

export const tables = signal(new Map<string, Table>());

const runOf = new Map<string, string>();
const syncing = new Set<string>();
let queue: Promise<unknown> = Promise.resolve();

/** One thing at a time, in the order asked. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result;
  return result;
}

function show(table: Table): void {
  tables.value = new Map(tables.value).set(table.name, table);
}

async function sync(name: string, run: string): Promise<void> {
  const outcome = await call("table", { table: name });
  if ("error" in outcome) return;
  runOf.set(name, run);
  show(outcome.ok);
}

export function followTables(): void {
  status.subscribe((now) => {
    if (!now) return;
    const listed = [...tables.peek()].filter(([known]) => now.tables.some(({ name }) => name === known));
    if (listed.length < tables.peek().size) tables.value = new Map(listed);
    for (const { name, revision } of now.tables) {
      const isCurrent = runOf.get(name) === now.run && tables.peek().get(name)?.revision === revision;
      if (isCurrent || syncing.has(name)) continue;
      syncing.add(name);
      void inTurn(() => sync(name, now.run)).finally(() => syncing.delete(name));
    }
  });
}

/** How a call names this table, so that it cannot reach another file after a restart. */
export function ofTable({ name, file }: Table): OfTable {
  return { table: name, file };
}

/** Only for work that has its turn. */
export async function askTable<Name extends Change | "table">(name: Name, body: Body<Name>): Promise<Outcome<Table>> {
  const outcome: Outcome<Table> = outage.peek() ?? (await call(name, body));
  if ("ok" in outcome) {
    show(outcome.ok);
    // The graph and the counts follow the status.
    void refresh();
  }
  return outcome;
}

export function changeTable<Name extends Change>(name: Name, body: Body<Name>): Promise<Outcome<Table>> {
  return inTurn(() => askTable(name, body));
}
