import { expect, test } from "@playwright/test";
import { Chart } from "../src/model/chart";
import { staysOf } from "../src/model/stays";
import type { StateInfo } from "../src/protocol/classes";
import type { Transition } from "../src/protocol/history";

function state(name: string, fields: Partial<StateInfo> = {}): StateInfo {
  const flags = { abstract: false, region: false, uninterruptible: false, hasData: false };
  return {
    name,
    summary: "",
    declaredIn: "Hero",
    base: null,
    default: null,
    host: null,
    history: null,
    waysOut: [],
    ...flags,
    ...fields,
  };
}

const STATES = [
  state("Alive"),
  state("Running", { base: "Alive" }),
  state("Dead"),
  state("Weapon", { region: true, abstract: true, host: "Alive" }),
  state("Holstered", { base: "Weapon" }),
  state("Firing", { base: "Weapon" }),
];

const CHART = new Chart({ name: "Hero", parents: [], table: null, initial: "Alive", states: STATES, edges: [] });

const MOVES: [from: string, to: string, states: string[], opened: string[]][] = [
  ["Alive", "Running", ["Running", "Holstered"], []],
  ["Holstered", "Firing", ["Running", "Firing"], []],
  ["Running", "Dead", ["Dead"], []],
  ["Dead", "Running", ["Running", "Holstered"], ["Holstered"]],
];

const TRANSITIONS = MOVES.map(([from, to, states, opened], number): Transition => {
  const common = { tick: 0, time: 0, class: "Hero", id: "1", way: "goto", cause: "goto", why: "", words: "" } as const;
  const nothing = { detail: null, authored: null, fromAuthored: null };
  return { ...common, ...nothing, number, previous: number - 1, from, to, states, opened };
});

function spans(transitions: Transition[], isFiltered: boolean): string[] {
  const stays = staysOf(CHART, transitions, isFiltered);
  return stays.map(({ state, begin, end }) => `${state} ${begin?.number ?? ""}..${end?.number ?? ""}`).sort();
}

test("a region has a stay for as long as its host is live, also one in which it never moves", () => {
  expect(spans(TRANSITIONS, false)).toEqual([
    "Alive ..0",
    "Dead 2..3",
    "Firing 1..2",
    "Holstered ..1",
    "Holstered 3..",
    "Running 0..2",
    "Running 3..",
  ]);
});

test("no stay reaches over transitions that a filter has left out", () => {
  const evenOnes = TRANSITIONS.filter(({ number }) => number % 2 === 0);
  expect(spans(evenOnes, true)).toEqual(["Alive ..0", "Dead 2..2", "Holstered ..0", "Running 0..0"]);
});
