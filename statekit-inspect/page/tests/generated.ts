// Classes made up from a seed, for the tests and the measurements of the layout.

import type { ClassInfo, Edge, StateInfo } from "../src/protocol/classes";

const WORDS = ["Patrol", "Chase", "Strike", "Flee", "Search", "Rest", "Stunned", "Reloading", "Climb", "Guard"];

/**
 * Each state has about two transitions, mostly to a neighbour. With `familySize`, states come in families of about that
 * many, some of which are nested or regions.
 */
export function generatedClass(seed: number, stateCount: number, familySize?: number): ClassInfo {
  let next = seed;
  const below = (limit: number): number => Math.floor(((next = (next * 48271) % 0x7fffffff) / 7) % limit);

  const states: StateInfo[] = [];
  let family: StateInfo | undefined;
  for (let index = 0; index < stateCount; index++) {
    const name = `${WORDS[index % WORDS.length] ?? ""}${index}`;
    const isFamily = familySize !== undefined && index % familySize === 1;
    const placing = isFamily ? ["nested", "region", "top", "top", "top"][below(5)] : "nested";
    const state: StateInfo = {
      name,
      summary: "",
      base: placing === "nested" ? (family?.name ?? null) : null,
      declaredIn: "Generated",
      abstract: isFamily,
      default: null,
      region: placing === "region",
      host: placing === "region" ? (family?.name ?? null) : null,
      history: null,
      uninterruptible: false,
      hasData: false,
      waysOut: [],
    };
    if (family && placing === "nested") family.default ??= name;
    if (isFamily) family = state;
    states.push(state);
  }

  const edges = Array.from({ length: 2 * stateCount }, (_, index): Edge => {
    const from = index >> 1;
    const to = below(10) === 0 ? below(stateCount) : Math.abs(from + below(9) - 4) % stateCount;
    const way = below(40) === 0 ? "pop" : "goto";
    return {
      from: below(40) === 0 ? null : (states[from]?.name ?? null),
      to: way === "pop" ? null : (states[to]?.name ?? null),
      way,
      kind: "condition",
      label: `when ${["sees_player", "is_hurt", "lost", "is_near"][below(4)] ?? ""}`,
    };
  });
  return { name: "Generated", parents: [], table: null, initial: states[0]?.name ?? "", states, edges };
}
