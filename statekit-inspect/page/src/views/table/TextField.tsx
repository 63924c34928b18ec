import type { TargetedKeyboardEvent, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Reply } from "../../protocol/calls";
import type { Json } from "../../protocol/tables";
import { chordOf, UNDO_CHORDS } from "../../ui/useKeys";

interface Props {
  label: string;
  text: string;
  placeholder: string;
  look?: "number" | "code";
  parse?: (text: string) => Reply<Json>;
  /** Gives the text after one step up or down. */
  nudge?: (text: string, direction: number) => string;
  onChange: (value: Json) => void;
}

/**
 * Hands its value over on Enter or on leaving. Text that does not parse stays, with the reason. It is a `textarea`,
 * since an `input` would drop the line breaks of a value.
 */
export function TextField({ label, text, placeholder, look, parse = (ok) => ({ ok }), nudge, onChange }: Props): VNode {
  const [typed, setTyped] = useState<{ text: string; error?: string }>();

  const commit = (given = typed?.text): void => {
    if (given === undefined) return;
    const parsed = parse(given);
    setTyped("error" in parsed ? { text: given, error: parsed.error } : undefined);
    if ("ok" in parsed) onChange(parsed.ok);
  };

  const onKeyDown = (event: TargetedKeyboardEvent<HTMLTextAreaElement>): void => {
    const chord = chordOf(event);
    if (event.isComposing) return;
    if (chord === "Enter" && !event.shiftKey) {
      event.preventDefault();
      commit();
    } else if (nudge && (chord === "Alt+ArrowUp" || chord === "Alt+ArrowDown")) {
      event.preventDefault();
      commit(nudge(typed?.text ?? text, chord === "Alt+ArrowUp" ? 1 : -1));
    } else if (chord === "Ctrl+s") {
      commit();
    } else if (chord === "Ctrl+i") {
      setTyped(undefined);
    }
    // While there is typed text, these keys are about that text, and not about the cell or the table.
    if (typed && ["Enter", "Escape", ...UNDO_CHORDS].includes(chord)) event.stopPropagation();
    if (typed && chord === "Escape") {
      event.preventDefault();
      setTyped(undefined);
    }
  };

  return (
    <span class="text-field">
      <textarea
        class={look}
        rows={1}
        aria-label={label}
        aria-invalid={typed?.error !== undefined}
        placeholder={placeholder}
        spellcheck={false}
        value={typed?.text ?? text}
        onInput={({ currentTarget }) =>
          setTyped(currentTarget.value === text ? undefined : { text: currentTarget.value })
        }
        onBlur={() => commit()}
        onKeyDown={onKeyDown}
      />
      {typed?.error && (
        <span class="error-text" role="alert">
          {typed.error}
        </span>
      )}
    </span>
  );
}
