import { createContext } from "preact";
import type { Site } from "../../game/pending";

/** What the controls of one cell need to know of it. */
export interface Editing {
  site: Site;
  /** What a rule's `to` may be. */
  targets: string[];
}

const NOWHERE = { table: "", file: "", cell: { object: null, state: "", field: "" } };

export const EditingContext = createContext<Editing>({ site: NOWHERE, targets: [] });
