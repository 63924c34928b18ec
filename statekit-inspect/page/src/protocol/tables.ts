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
  /** Tells it from a table that has the same name in another run. */
  file: string;
  /** What the game has to say of it. */
  note: string | null;
  /** Why its unsaved edits would not outlast the game, if so. */
  keepingFailure: string | null;
  /** Why it cannot be edited, if so. */
  readOnly: string | null;
  /** The file is broken or gone, or has changed under unsaved edits; or a new build of the game does not take those. */
  problem: { kind: "broken" | "missing" | "conflict" | "misfit"; message: string } | null;
  /** In a conflict or a misfit: every unsaved edit of the file. */
  differences: Difference[] | null;
  rules: RuleWords | null;
  canUndo: boolean;
  canRedo: boolean;
  columns: Column[];
  /** The class's own entries, then those of each object that has any. Setting a cell of another object adds it. */
  sheets: Sheet[];
  /** The unsaved edits. */
  edits: Edit[];
  renames: [old: string, name: string][];
}

export interface OfTable {
  table: string;
  file: string;
}

export interface RuleWords {
  control: Control;
  /** Otherwise each verb has a column. */
  takesAnyVerb: boolean;
  /** What a rule's `to` may be. */
  targets: string[];
  /** What a new state may extend. There are none if the table cannot add states. */
  bases: string[];
}

export type StateChange =
  | { change: "add"; name: string; base: string }
  | { change: "rename"; state: string; name: string }
  | { change: "remove"; state: string };

/** A value is left out where the cell has none of its own. */
export interface Difference {
  table: string;
  cell: CellAddress;
  /** Both sides have changed it, and not alike. */
  isClash: boolean;
  before?: Json;
  mine?: Json;
  theirs?: Json;
  /** For two lists: one with the changes of both sides. */
  both?: Json;
}

export interface Choice {
  table: string;
  cell: CellAddress;
  take: "mine" | "theirs" | "both";
}

/** With no value, it is a reset. */
export interface Edit {
  cell: CellAddress;
  value?: Json;
}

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
  | { kind: "tuple"; items: Control[] }
  | { kind: "variants"; variants: Variant[] }
  /** The list of one verb. */
  | { kind: "rules"; test: Control; effect: Control }
  | { kind: "optional"; inner: Control }
  /** Anything else, typed as JSON. */
  | { kind: "json" };

/** With a `tag`, that field has its name beside the fields of its `data`. With none it is its name, or `{ name: data }`. */
export interface Variant {
  name: string;
  doc: string;
  tag: string | null;
  data: Control | null;
}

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
  /** The base of an authored state. */
  extends: string | null;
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
  /** The file has a value here that is out of range, or no colour. */
  warning?: string;
}

export interface CellAddress {
  object: string | null;
  state: string;
  field: string;
}
