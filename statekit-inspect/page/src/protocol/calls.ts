// What the page may ask of the game. Each call is `POST /api/NAME`, with a JSON body and the header
// `Authorization: Bearer TOKEN`. The token is in the page's fragment: `/#token=TOKEN`.
//
// A call that was understood has status 200 and a `Reply`. Any other status has `{ error }`: 401 for a wrong token, 403
// for a wrong host or origin, 413 for a body over 1 MiB, 400 or 404 for a malformed call.

import type { ClassInfo, Version } from "./classes";
import type { History, Stop, Trace, Transition } from "./history";
import type { LiveObject, ObjectList, ObjectQuery } from "./objects";
import type { CellAddress, Json, Table, TableSummary } from "./tables";

export type Reply<T> = { ok: T } | { error: string };

export interface Status {
  /** Differs for each run of the game. When it changes, all that the page has kept of classes is stale. */
  run: string;
  /** The name of the game's executable. */
  game: string;
  /** How many ticks have run. */
  tick: number;
  /** The seconds that the game has run, without its pauses. Every time in this protocol is on this clock. */
  time: number;
  paused: boolean;
  /** The transition that paused the game, if a stop did. */
  pausedBy: Transition | null;
  /** The game watches objects, but has not called `running()` for two seconds. */
  stalled: boolean;
  stops: Stop[];
  classes: ClassSummary[];
  tables: TableSummary[];
}

export interface ClassSummary {
  name: string;
  objects: number;
  /** By state name: how many objects have it as a current state. Families are not summed, and zeros are left out. */
  counts: Record<string, number>;
  /** Things to tell the user of this class, such as that its objects are sampled, or that ids repeat. */
  notes: string[];
}

type Nothing = Record<string, never>;

/** Each call's body and answer. The page asks for `status` about five times a second, which tells the game to watch. */
export interface Calls {
  status: [Nothing, Status];
  class: [{ class: string }, ClassInfo];
  versions: [{ class: string; state: string }, Version[]];
  objects: [ObjectQuery, ObjectList];
  object: [{ class: string; id: string }, LiveObject];
  goto: [{ class: string; id: string; state: string }, null];
  pause: [Nothing, null];
  resume: [Nothing, null];
  /** Pauses the game, if it runs, and lets it run one tick. */
  step: [Nothing, null];
  /** Replaces all stops. At most 64. */
  stops: [{ stops: Stop[] }, null];
  /** The newest `limit` transitions, at most 5,000, of everything, of a class, or of one of its objects. */
  history: [{ class?: string; id?: string; limit: number }, History];
  /** The same with the classes that they name, as the text of one HTML file. See `Trace`. */
  trace: [{ class?: string; id?: string; limit: number }, { html: string }];

  table: [{ table: string }, Table];
  /** A value that the table's loader refuses gives an error, to show beside the cell, and changes nothing. */
  "table/set": [{ table: string; cell: CellAddress; value: Json }, Table];
  /** Removes the cell's own value, so that it inherits. */
  "table/reset": [{ table: string; cell: CellAddress }, Table];
  "table/undo": [{ table: string }, Table];
  "table/redo": [{ table: string }, Table];
  "table/save": [{ table: string }, Table];
  /** After a conflict: takes the file as it is on disk, and makes the unsaved edits again on top of it. */
  "table/merge": [{ table: string }, Table];
  /** Drops the unsaved edits, and takes the file as it is on disk. */
  "table/discard": [{ table: string }, Table];
  /** The JSON Schema of the table's file, for the user to download. */
  "table/schema": [{ table: string }, Json];
}

export type { Trace };
