// The control that fits a type, with those for types that hold others.

import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Column, Control, Json, Variant } from "../../protocol/tables";
import { Button } from "../../ui/Button";
import { EditingContext } from "./editing";
import { Items } from "./Items";
import { alwaysHolds, withPart, withRule, type RulesControl } from "./rules";
import {
  ChoiceEditor,
  ColourEditor,
  NumberEditor,
  placeholderOf,
  SwitchEditor,
  type EditorProps,
} from "./simpleEditors";
import { TextField } from "./TextField";
import { blankOf, blankVariant, fieldsOf, itemsOf, orNone, parseJson, textOf, variantOf, withData } from "./values";

interface ListProps extends Omit<EditorProps, "onChange"> {
  item: Control;
  noun: string;
  onChange: (items: Json[]) => void;
}

function ListEditor({ item, noun, label, value, onChange }: ListProps): VNode {
  const items = itemsOf(value);
  // A copy of the last item is more likely to be a valid one than a blank is.
  const next = (item.kind === "variants" ? undefined : items.at(-1)) ?? blankOf(item);
  return (
    <Items noun={noun} items={items} added={{ items: [...items, next], index: items.length }} onChange={onChange}>
      {(element, index, change) => (
        <Editor control={item} label={`${label} ${index + 1}`} value={element} onChange={change} />
      )}
    </Items>
  );
}

export function RuleEditor({ control, label, value, onChange }: EditorProps & { control: RulesControl }): VNode {
  const { targets } = useContext(EditingContext);
  const rule = value ?? {};
  const to = textOf(fieldsOf(rule).to);
  const list = (part: "if" | "do", item: Control, noun: string): VNode => (
    <ListEditor
      item={item}
      noun={noun}
      label={`${label} ${noun}`}
      value={fieldsOf(rule)[part]}
      onChange={(items) => onChange(withPart(rule, part, items))}
    />
  );
  return (
    <div class="rule-parts" role="group" aria-label={label}>
      <span>If</span>
      {list("if", control.test, "test")}
      <span>Do</span>
      {list("do", control.effect, "effect")}
      <span>Then</span>
      <select
        aria-label={`${label} target`}
        value={to}
        onChange={(event) => onChange(withPart(rule, "to", event.currentTarget.value))}
      >
        {[...new Set(["", ...targets, to])].map((target) => (
          <option key={target} value={target}>
            {target ? `go to ${target}` : "stay as it is"}
          </option>
        ))}
      </select>
    </div>
  );
}

function RulesEditor({ control, value, onChange }: EditorProps & { control: RulesControl }): VNode {
  const rules = itemsOf(value);
  const isClosed = alwaysHolds(rules.at(-1));
  const blank: Json = isClosed ? { if: [blankOf(control.test)] } : {};
  const added = { items: withRule(rules, blank), index: rules.length - Number(isClosed) };
  return (
    <div class="fields">
      <p class="muted">
        {value !== undefined && rules.length === 0
          ? "With no rules, this state ignores the verb."
          : "The first rule whose tests all hold is taken. One with no test must be the last."}
      </p>
      <Items noun="rule" items={rules} added={added} onChange={onChange}>
        {(rule, index, change) => (
          <RuleEditor control={control} label={`rule ${index + 1}`} value={rule} onChange={change} />
        )}
      </Items>
    </div>
  );
}

function VariantEditor({ variants, ...props }: EditorProps & { variants: Variant[] }): VNode {
  const { label, value, onChange } = props;
  const variant = variantOf(variants, value);
  // It may be written under an alias, which no schema lists.
  if (!variant && value !== undefined && value !== null) return controlFor({ kind: "json" }, props);
  const choose = (name: Json): void => {
    const chosen = variants.find((other) => other.name === name);
    if (!chosen) return;
    const isAlike =
      variant?.tag === null && chosen.tag === null && JSON.stringify(variant.data) === JSON.stringify(chosen.data);
    onChange(isAlike ? withData(chosen, fieldsOf(value)[variant.name] ?? null) : blankVariant(chosen));
  };
  const hasData = variant?.data?.kind !== "nested" || variant.data.fields.length > 0;
  return (
    <div class="variant" title={variant?.doc}>
      <ChoiceEditor
        options={variants.map(({ name }) => name)}
        label={`${label} kind`}
        value={variant?.name}
        onChange={choose}
      />
      {variant?.data && hasData && (
        <Editor
          control={variant.data}
          label={label}
          value={variant.tag === null ? fieldsOf(value)[variant.name] : value}
          onChange={(data) => onChange(withData(variant, data))}
        />
      )}
    </div>
  );
}

function TupleEditor({ items, label, value, onChange }: EditorProps & { items: Control[] }): VNode {
  const given = items.map((item, index) => itemsOf(value)[index] ?? blankOf(item));
  return (
    <div class="variant">
      {items.map((item, index) => (
        <Editor
          key={index}
          control={item}
          label={`${label} ${index + 1}`}
          value={given[index]}
          onChange={(changed) => onChange(given.with(index, changed))}
        />
      ))}
    </div>
  );
}

function NestedEditor({ fields, label, value, onChange }: EditorProps & { fields: Column[] }): VNode {
  const given = fieldsOf(value ?? blankOf({ kind: "nested", fields }));
  const values = new Map(Object.entries(given));
  return (
    <div class="fields">
      {fields.map(({ name, doc, control }) => (
        <div key={name} class="field">
          <span>
            <code>{name}</code>
            <small class="muted">{doc}</small>
          </span>
          <Editor
            control={control}
            label={`${label} ${name}`}
            value={values.get(name)}
            onChange={(changed) => onChange({ ...given, [name]: changed })}
          />
        </div>
      ))}
    </div>
  );
}

function controlFor(control: Control, props: EditorProps): VNode {
  const { label, value, isOptional, onChange } = props;
  const field = { label, placeholder: placeholderOf(value), onChange };
  switch (control.kind) {
    case "number":
      return <NumberEditor control={control} {...props} />;
    case "switch":
      return <SwitchEditor {...props} />;
    case "choice":
      return <ChoiceEditor options={control.options} {...props} />;
    case "colour":
      return <ColourEditor {...props} />;
    case "text":
      return <TextField text={textOf(value)} parse={orNone(isOptional)} {...field} />;
    case "json":
      return (
        <TextField look="code" text={value === undefined ? "" : JSON.stringify(value)} parse={parseJson} {...field} />
      );
    case "list":
      return <ListEditor item={control.item} noun="item" {...props} />;
    case "tuple":
      return <TupleEditor items={control.items} {...props} />;
    case "variants":
      return <VariantEditor variants={control.variants} {...props} />;
    case "rules":
      return <RulesEditor control={control} {...props} />;
    case "nested":
      return <NestedEditor fields={control.fields} {...props} />;
    case "optional":
      return (
        <>
          {controlFor(control.inner, { ...props, isOptional: true })}
          {value !== null && value !== undefined && (
            <span class="on-demand">
              <Button look="bare" icon="close" label={`Set ${label} to none`} onClick={() => onChange(null)} />
            </span>
          )}
        </>
      );
  }
}

export function Editor({ control, ...props }: EditorProps & { control: Control }): VNode {
  return <div class="editor">{controlFor(control, props)}</div>;
}
