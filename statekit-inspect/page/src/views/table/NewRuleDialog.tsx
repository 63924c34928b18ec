import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Outcome } from "../../game/call";
import { dropPending, keyOf, typedTexts } from "../../game/pending";
import { changeTable, ofTable } from "../../game/tables";
import { cellAt } from "../../model/cells";
import type { Json, Table } from "../../protocol/tables";
import { EditingContext } from "./editing";
import { RuleEditor } from "./Editor";
import { FormDialog } from "./FormDialog";
import { alwaysHolds, describeRule, VERB_MARK, withRule } from "./rules";
import { ChoiceEditor } from "./simpleEditors";
import { itemsOf, textOf } from "./values";

interface Props {
  table: Table;
  from: string;
  to: string;
  onClose: () => void;
}

/** Adds one rule to those that a state has or inherits. The game sees nothing of it until it is complete. */
export function NewRuleDialog({ table, from, to, onClose }: Props): VNode | null {
  const verbs = table.columns
    .filter(({ control }) => control.kind === "rules")
    .map(({ name }) => name.slice(VERB_MARK.length));
  const [verb, setVerb] = useState(verbs[0] ?? "");
  const rule = useSignal<Json>({ to });
  const site = { ...ofTable(table), cell: { object: null, state: from, field: "a new rule" } };
  useEffect(() => () => dropPending((other) => keyOf(other) === keyOf(site)), []);
  if (table.rules?.control.kind !== "rules") return null;

  const field = VERB_MARK + verb.trim();
  const rules = itemsOf(cellAt(table, { ...site.cell, field })?.value);
  const replaced = alwaysHolds(rule.value) ? rules.findLast(alwaysHolds) : undefined;
  const add = async (): Promise<Outcome<unknown>> => {
    const mistake = [...typedTexts.value.values()].find((typed) => keyOf(typed.site) === keyOf(site))?.error;
    if (mistake !== undefined) return { error: mistake, kind: "refused" };
    return changeTable("table/set", { ...site, cell: { ...site.cell, field }, value: withRule(rules, rule.value) });
  };
  return (
    <FormDialog
      title={`A new rule of ${from}`}
      action={replaced === undefined ? "Add the rule" : "Replace that rule"}
      disabled={verb.trim() === ""}
      onSubmit={add}
      onClose={onClose}
    >
      <div class="rule-parts">
        <span>On</span>
        {table.rules.takesAnyVerb ? (
          <input type="text" aria-label="Verb" value={verb} onInput={(event) => setVerb(event.currentTarget.value)} />
        ) : (
          <ChoiceEditor options={verbs} label="Verb" value={verb} onChange={(value) => setVerb(textOf(value))} />
        )}
      </div>
      <EditingContext.Provider value={{ site, targets: table.rules.targets }}>
        <RuleEditor
          control={table.rules.control}
          label="rule"
          value={rule.value}
          onChange={(changed) => (rule.value = changed)}
        />
      </EditingContext.Provider>
      {replaced !== undefined && (
        <p class="unsaved">
          <code>{verb}</code> has a rule with no test already: “{describeRule(replaced)}”. Give this one a test, or it
          takes that one’s place.
        </p>
      )}
    </FormDialog>
  );
}
