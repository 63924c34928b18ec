// What the page may ask of the game. Each call is `POST /api/NAME`, with a JSON body and the header
// `Authorization: Bearer TOKEN`. The token is in the page's fragment: `/#token=TOKEN`. With the header
// `Statekit-Deadline`, a time on the clock of `Status.now`, the game does not begin the call after that time.
//
// A call that was understood has status 200 and a `Reply`. Any other status has `{ error }`: 401 for a wrong token, 403
// for a wrong host or origin, 413 for a body over 1 MiB, 400 or 404 for a malformed call.

import type { ClassInfo, Version } from "./classes";
import type { History, Stop, Transition } from "./history";
import type { LiveObject, ObjectList, ObjectQuery } from "./objects";
import type { CellAddress, Choice, Json, OfTable, StateChange, Table, TableSummary } from "./tables";

export type Reply<T> = { ok: T } | { error: string };

export interface Status {
  /** Differs for each run of the game. When it changes, all that the page has kept of classes is stale. */
  run: string;
  /** The name of the game's executable. */
  game: string;
  /** The game's time of day, in milliseconds. */
  now: number;
  /** The next run will have the same port and token. */
  keepsAddress: boolean;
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
  /** Some of the `#[id]`s in a class and its subclasses that have `text` in them, and the `asked` ones that none has. */
  ids: [{ class: string; text: string; asked: string[] }, { ids: string[]; unknown: string[] }];
  object: [{ class: string; id: string }, LiveObject];
  goto: [{ class: string; id: string; state: string }, null];
  pause: [Nothing, null];
  resume: [Nothing, null];
  /** Pauses the game, if it runs, and lets it run one tick. */
  step: [Nothing, null];
  /** Replaces all stops. At most 64. */
  stops: [{ stops: Stop[] }, null];
  /**
   * The newest `limit` transitions, at most 5,000, of everything, of a class with its subclasses, or of one object. With
   * `find`, those of all that the game keeps which have each of its words.
   */
  history: [{ class?: string; id?: string; find: string; limit: number }, History];

  table: [{ table: string; file?: string }, Table];
  /** A value that the table's loader refuses gives an error, to show beside the cell, and changes nothing. */
  "table/set": [OfTable & { cell: CellAddress; value: Json }, Table];
  /** Removes the cell's own value, so that it inherits. */
  "table/reset": [OfTable & { cell: CellAddress }, Table];
  "table/state": [OfTable & StateChange, Table];
  "table/undo": [OfTable, Table];
  "table/redo": [OfTable, Table];
  "table/save": [OfTable, Table];
  /** Takes the file as it is on disk, and makes the unsaved edits again on top of it. Each clash needs a choice. */
  "table/merge": [OfTable & { revision: number; choices: Choice[] }, Table];
  /** Drops the unsaved edits, and takes the file as it is on disk. */
  "table/discard": [OfTable, Table];
  /** The JSON Schema of the table's file, for the user to download. */
  "table/schema": [OfTable, Json];
}
