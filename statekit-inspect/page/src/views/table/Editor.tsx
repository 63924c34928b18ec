// The control that fits a type, with those for types that hold others.

import type { VNode } from "preact";
import type { Column, Control, Json } from "../../protocol/tables";
import { Button } from "../../ui/Button";
import {
  ChoiceEditor,
  ColourEditor,
  NumberEditor,
  placeholderOf,
  SwitchEditor,
  type EditorProps,
} from "./simpleEditors";
import { TextField } from "./TextField";
import { blankOf, fieldsOf, parseJson, textOf } from "./values";

function ListEditor({ item, label, value, onChange }: EditorProps & { item: Control }): VNode {
  const items = Array.isArray(value) ? value : [];
  const raise = (index: number): Json[] =>
    items.toSpliced(index - 1, 2, ...items.slice(index - 1, index + 1).reverse());
  return (
    <div class="items">
      {items.map((element, index) => (
        <div key={index} class="item">
          <span class="muted number">{index + 1}</span>
          <Editor
            control={item}
            label={`${label} ${index + 1}`}
            value={element}
            onChange={(changed) => onChange(items.with(index, changed))}
          />
          <Button
            look="bare"
            icon="up"
            label={`Move item ${index + 1} up`}
            disabled={index === 0}
            onClick={() => onChange(raise(index))}
          />
          <Button
            look="bare"
            icon="close"
            label={`Remove item ${index + 1}`}
            onClick={() => onChange(items.toSpliced(index, 1))}
          />
        </div>
      ))}
      {/* A copy of the last item is more likely to be a valid one than a blank is. */}
      <Button icon="add" label="Add an item" onClick={() => onChange([...items, items.at(-1) ?? blankOf(item)])} />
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
  const { label, value, onChange } = props;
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
      return <TextField text={textOf(value)} {...field} />;
    case "json":
      return (
        <TextField look="code" text={value === undefined ? "" : JSON.stringify(value)} parse={parseJson} {...field} />
      );
    case "list":
      return <ListEditor item={control.item} {...props} />;
    case "nested":
      return <NestedEditor fields={control.fields} {...props} />;
    case "optional":
      return (
        <>
          {controlFor(control.inner, props)}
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
