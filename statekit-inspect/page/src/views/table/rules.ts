// A verb's rules, as a table has them.

import type { Control, Json } from "../../protocol/tables";
import { fieldsOf, itemsOf, summaryOf } from "./values";

/** What the name of a verb's column starts with. */
export const VERB_MARK = "on.";

export type RulesControl = Extract<Control, { kind: "rules" }>;

export function alwaysHolds(rule: Json | undefined): boolean {
  return rule !== undefined && itemsOf(fieldsOf(rule).if).length === 0;
}

/** A part that is empty is left out. */
export function withPart(rule: Json, part: "if" | "do" | "to", value: Json[] | string): Json {
  const parts = Object.entries({ ...fieldsOf(rule), [part]: value });
  return Object.fromEntries(parts.filter(([name]) => name !== part || value.length > 0));
}

/** No rule may follow one that always holds, so a new one goes before that, or takes its place if it has no test either. */
export function withRule(rules: Json[], rule: Json): Json[] {
  return alwaysHolds(rules.at(-1)) ? rules.toSpliced(-1, alwaysHolds(rule) ? 1 : 0, rule) : [...rules, rule];
}

export function describeRule(rule: Json): string {
  const { if: tests, do: effects, to } = fieldsOf(rule);
  const words = (list: Json | undefined): string[] => itemsOf(list).map((item) => summaryOf(item));
  const outcome = [typeof to === "string" && `→ ${to}`, ...words(effects)].filter(Boolean).join(", ") || "nothing";
  return alwaysHolds(rule)
    ? outcome
    : `if ${words(tests).join(" and ")} ${typeof to === "string" ? "" : "· "}${outcome}`;
}

export function describeRules(value: Json | undefined): string[] {
  if (value === undefined) return ["no rules"];
  return itemsOf(value).length === 0 ? ["ignores it"] : itemsOf(value).map(describeRule);
}
