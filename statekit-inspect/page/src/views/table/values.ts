// Values as text, and text as values.

import type { Reply } from "../../protocol/calls";
import type { Control, Json, Variant } from "../../protocol/tables";

export type NumberControl = Extract<Control, { kind: "number" }>;

export function fieldsOf(value: Json | undefined): Record<string, Json> {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value : {};
}

export function textOf(value: Json | undefined): string {
  return typeof value === "string" ? value : value === null || value === undefined ? "" : JSON.stringify(value);
}

/** A list or a nested value on one line. */
export function summaryOf(value: Json, isInner = false): string {
  if (value === null) return "none";
  if (typeof value !== "object") return String(value);
  const text = Array.isArray(value)
    ? value.map((item) => summaryOf(item, true)).join(" · ")
    : Object.entries(value)
        .map(([name, field]) => `${name}: ${summaryOf(field, true)}`)
        .join(", ");
  return isInner ? `(${text})` : text || "empty";
}

type Parse = (text: string) => Reply<Json>;

/** For an optional value, no text is `null`. */
export function orNone(isOptional: boolean | undefined, parse: Parse = (ok) => ({ ok })): Parse {
  return (text) => (isOptional && text.trim() === "" ? { ok: null } : parse(text));
}

export function itemsOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function variantOf(variants: Variant[], value: Json | undefined): Variant | undefined {
  const fields = fieldsOf(value);
  return variants.find(({ name, tag, data }) =>
    tag !== null ? fields[tag] === name : data ? Object.hasOwn(fields, name) : value === name,
  );
}

export function withData({ name, tag, data: control }: Variant, data: Json): Json {
  if (tag !== null) return { ...fieldsOf(data), [tag]: name };
  return control ? { [name]: data } : name;
}

export function blankVariant(variant: Variant): Json {
  return withData(variant, variant.data && blankOf(variant.data));
}

export function parseNumber(text: string, { integer, min, max }: NumberControl): Reply<Json> {
  const number = text.trim() === "" ? NaN : Number(text);
  if (!Number.isFinite(number)) return { error: `Type a number, such as ${integer ? "3" : "2.5"}.` };
  if (min !== null && number < min) return { error: `The least is ${min}.` };
  if (max !== null && number > max) return { error: `The most is ${max}.` };
  if (integer && Math.abs(number) > Number.MAX_SAFE_INTEGER) {
    return { error: "A browser would round so large a number. Write it in the file." };
  }
  return { ok: number };
}

export function parseJson(text: string): Reply<Json> {
  try {
    return { ok: JSON.parse(text) as Json };
  } catch (error) {
    return { error: `This is not JSON: ${(error as SyntaxError).message}` };
  }
}

/** What a new item of a list starts as. */
export function blankOf(control: Control): Json {
  switch (control.kind) {
    case "number":
      return Math.min(Math.max(0, control.min ?? 0), control.max ?? Infinity);
    case "switch":
      return false;
    case "choice":
      return control.options[0] ?? "";
    case "colour":
      return "#808080";
    case "text":
      return "";
    case "list":
    case "rules":
      return [];
    case "tuple":
      return control.items.map(blankOf);
    case "variants":
      return control.variants.slice(0, 1).map(blankVariant)[0] ?? null;
    case "nested":
      return Object.fromEntries(
        control.fields
          .filter((field) => field.control.kind !== "optional")
          .map((field) => [field.name, blankOf(field.control)]),
      );
    case "optional":
    case "json":
      return null;
  }
}
