import { expect, test } from "@playwright/test";
import { Chart } from "../src/model/chart";
import { statesAfter, staysOf } from "../src/model/stays";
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

test("a region is lit only while its host is live, and where its moves tell its state", () => {
  const chart = new Chart({ name: "Hero", parents: [], initial: "Alive", states: STATES, edges: [] });
  const moves = [
    ["Alive", "goto", "Running", ["Running", "Holstered"]],
    ["Holstered", "goto", "Firing", ["Running", "Firing"]],
    ["Running", "push", "Dead", ["Dead"]],
    ["Dead", "pop", "Running", ["Running", "Firing"]],
    ["Running", "push", "Dead", ["Dead"]],
    ["Dead", "goto", "Alive", ["Alive"]],
    ["Alive", "goto", "Dead", ["Dead"]],
    ["Dead", "goto", "Running", ["Running", "Holstered"]],
    ["Holstered", "goto", "Firing", ["Running", "Firing"]],
  ] as const;
  const common = { tick: 0, time: 0, class: "Hero", id: "1", cause: "goto", detail: null } as const;
  const transitions = moves.map(([from, way, to], number): Transition => ({ ...common, number, from, way, to }));
  const stays = staysOf(chart, transitions);
  expect(transitions.map((transition) => statesAfter(stays, transition))).toEqual(moves.map(([, , , lit]) => lit));
});
