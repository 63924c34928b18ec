// The controls for single values.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { clamp } from "../../model/format";
import type { Json } from "../../protocol/tables";
import { TextField } from "./TextField";
import { orNone, parseNumber, textOf, type NumberControl } from "./values";

export interface EditorProps {
  label: string;
  value: Json | undefined;
  /** Emptying its text clears it. */
  isOptional?: boolean;
  onChange: (value: Json) => void;
}

/** A range up to this wide gets a slider. A wider one is only the limits of a type. */
const WIDEST_SLIDER = 1000;

export function placeholderOf(value: Json | undefined): string {
  return value === undefined || value === null ? "none" : "";
}

export function NumberEditor({ control, ...props }: EditorProps & { control: NumberControl }): VNode {
  const { label, value, isOptional, onChange } = props;
  const { integer, min, max } = control;
  const [dragged, setDragged] = useState<string>();
  const nudge = (text: string, direction: number): string => {
    const next = Number((Number(text) + direction * (integer ? 1 : 0.1)).toFixed(10));
    return Number.isNaN(next) ? text : String(clamp(next, min ?? -Infinity, max ?? Infinity));
  };
  return (
    <>
      <TextField
        look="number"
        label={label}
        text={dragged ?? textOf(value)}
        placeholder={placeholderOf(value)}
        parse={orNone(isOptional, (text) => parseNumber(text, control))}
        nudge={nudge}
        onChange={onChange}
      />
      {min !== null && max !== null && max - min <= WIDEST_SLIDER && (
        <input
          type="range"
          tabIndex={-1}
          aria-label={`Slider for ${label}`}
          min={min}
          max={max}
          step={integer ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100))}
          value={dragged ?? textOf(value ?? min)}
          onInput={(event) => setDragged(event.currentTarget.value)}
          onChange={(event) => {
            setDragged(undefined);
            onChange(event.currentTarget.valueAsNumber);
          }}
        />
      )}
    </>
  );
}

export function SwitchEditor({ label, value, onChange }: EditorProps): VNode {
  return (
    <input
      type="checkbox"
      role="switch"
      aria-label={label}
      checked={value === true}
      indeterminate={typeof value !== "boolean"}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}

export function ChoiceEditor({ options, label, value, onChange }: EditorProps & { options: string[] }): VNode {
  const text = textOf(value);
  return (
    <select aria-label={label} value={text} onChange={(event) => onChange(event.currentTarget.value)}>
      {!options.includes(text) && (
        <option value={text} disabled>
          {text || "none"}
        </option>
      )}
      {options.map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </select>
  );
}

export function ColourEditor({ label, value, isOptional, onChange }: EditorProps): VNode {
  const text = textOf(value);
  const [dragged, setDragged] = useState<string>();
  const long = /^#[\da-f]{3,4}$/i.test(text) ? text.replace(/[\da-f]/gi, "$&$&") : text;
  // The browser's picker has no alpha, so the value keeps its own.
  const [, rgb = "#000000", alpha = ""] = /^(#[\da-f]{6})([\da-f]{2})?$/i.exec(long) ?? [];
  return (
    <>
      <input
        type="color"
        aria-label={`Picker for ${label}`}
        value={dragged ?? rgb.toLowerCase()}
        onInput={(event) => setDragged(event.currentTarget.value)}
        onChange={(event) => {
          setDragged(undefined);
          onChange(event.currentTarget.value + alpha);
        }}
      />
      <TextField
        look="code"
        label={label}
        text={dragged ?? text}
        placeholder={placeholderOf(value)}
        parse={orNone(isOptional)}
        onChange={onChange}
      />
    </>
  );
}
