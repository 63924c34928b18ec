export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export interface TableSummary {
  name: string;
  /** Rises with each change to the table, from the page or on disk. */
  revision: number;
  /** How many edits are not saved. */
  unsaved: number;
  /** Whether `Table.problem` is set. */
  hasProblem: boolean;
}

export interface Table extends TableSummary {
  class: string;
  path: string;
  /** Why it cannot be edited, if so. */
  readOnly: string | null;
  /** The file is broken or gone, so the game keeps the old table; or it has changed under unsaved edits. */
  problem: { kind: "broken" | "missing" | "conflict"; message: string } | null;
  canUndo: boolean;
  canRedo: boolean;
  columns: Column[];
  /** The class's own entries, then those of each object that has any. Setting a cell of another object adds it. */
  sheets: Sheet[];
  /** The unsaved edits, oldest first, so that the page can make them again after the game restarts. */
  edits: Edit[];
}

/** `saved` is the cell's own value in the file, and is left out if it has none there. */
export type Edit = { cell: CellAddress; saved?: Json } & ({ value: Json } | { reset: true });

export interface Column {
  /** A table whose values have no fields has one column, with an empty name. */
  name: string;
  doc: string;
  control: Control;
}

/** What fits a type. */
export type Control =
  | { kind: "number"; integer: boolean; min: number | null; max: number | null }
  | { kind: "switch" }
  | { kind: "choice"; options: string[] }
  /** Text such as `#rrggbb`. */
  | { kind: "colour" }
  | { kind: "text" }
  | { kind: "list"; item: Control }
  | { kind: "nested"; fields: Column[] }
  | { kind: "optional"; inner: Control }
  /** Anything else, typed as JSON. */
  | { kind: "json" };

export interface Sheet {
  /** `null` for the class. */
  object: string | null;
  /** `*` first, then every state, each before those that extend it. */
  rows: Row[];
}

export interface Row {
  state: string;
  /** 0 for `*`, 1 for a state that extends none, and so on. */
  depth: number;
  abstract: boolean;
  /** In the order of the columns. */
  cells: Cell[];
}

export interface Cell {
  /** Left out where nothing gives a value. */
  value?: Json;
  /** The entry that the value is written in, which may be the cell's own, or `null` for the type's default. */
  from: { object: string | null; state: string } | null;
  /** It differs from the file on disk. */
  edited: boolean;
}

export interface CellAddress {
  object: string | null;
  state: string;
  field: string;
}
