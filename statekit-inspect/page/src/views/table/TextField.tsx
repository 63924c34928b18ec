import { computed } from "@preact/signals";
import type { TargetedKeyboardEvent, VNode } from "preact";
import { useContext, useMemo, useRef } from "preact/hooks";
import { keyOf, setTyped, typedTexts } from "../../game/pending";
import type { Reply } from "../../protocol/calls";
import type { Json } from "../../protocol/tables";
import { chordOf, UNDO_CHORDS } from "../../ui/useKeys";
import { EditingContext } from "./editing";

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
 * Hands its value over on Enter, on leaving and on saving. Text that does not parse stays, with the reason. It is a `textarea`,
 * since an `input` would drop the line breaks of a value.
 */
export function TextField({ label, text, placeholder, look, parse = (ok) => ({ ok }), nudge, onChange }: Props): VNode {
  const { site } = useContext(EditingContext);
  const key = keyOf(site) + label;
  const typed = useMemo(() => computed(() => typedTexts.value.get(key)), [key]).value;
  const latest = useRef({ parse, onChange });
  latest.current = { parse, onChange };

  const hold = (held: string | undefined, error?: string): void =>
    setTyped(key, held === undefined ? undefined : { site, text: held, error, commit: () => commit() });
  const commit = (given = typedTexts.peek().get(key)?.text): void => {
    if (given === undefined) return;
    const parsed = latest.current.parse(given);
    if ("error" in parsed) {
      hold(given, parsed.error);
    } else {
      // In this order, the cell has something pending throughout, and so keeps its base.
      latest.current.onChange(parsed.ok);
      hold(undefined);
    }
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
    }
    // While there is typed text, these keys are about that text, and not about the cell or the table.
    // But Escape from a mistake also drops any value that the game refused before it.
    const ownChords = ["Enter", ...UNDO_CHORDS, ...(typed?.error === undefined ? ["Escape"] : [])];
    if (typed && ownChords.includes(chord)) event.stopPropagation();
    if (typed && chord === "Escape") {
      event.preventDefault();
      hold(undefined);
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
        onInput={({ currentTarget }) => hold(currentTarget.value === text ? undefined : currentTarget.value)}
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
