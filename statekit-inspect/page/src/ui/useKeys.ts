import { useLayoutEffect } from "preact/hooks";

/** By `KeyboardEvent.key`, with `Ctrl+` for Control or Command, as in `Ctrl+s` and `Ctrl+Shift+z`. */
export type Keys = Record<string, (() => void) | undefined>;

export function chordOf(event: KeyboardEvent): string {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // Many keyboards type `[` with AltGr, which Windows reports as Control and Alt.
  if (event.getModifierState("AltGraph")) return key;
  if (event.ctrlKey || event.metaKey) return `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}`;
  return event.altKey ? `Alt+${key}` : key;
}

export const UNDO_CHORDS = ["Ctrl+z", "Ctrl+Shift+z", "Ctrl+y"];

/** Runs the action for a key press, if it has one that nothing nearer has taken. */
export function handleKey(event: KeyboardEvent, keys: Keys): void {
  const action = keys[chordOf(event)];
  if (!action || event.defaultPrevented || event.isComposing) return;
  event.preventDefault();
  action();
}

/** A dropdown that has the focus only because it was clicked. */
let pointedDropdown: EventTarget | undefined;

/** A dropdown that was clicked gives the focus up at the next key, which is meant as a shortcut. */
export function watchDropdowns(): void {
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof HTMLSelectElement && !target.closest("dialog")) pointedDropdown = target;
  });
  addEventListener("focusout", ({ target }) => {
    if (target === pointedDropdown) pointedDropdown = undefined;
  });
  addEventListener(
    "keydown",
    ({ target, key }) => {
      if (target === pointedDropdown && target instanceof HTMLElement && !["Tab", "Enter", "Shift"].includes(key)) {
        target.blur();
      }
    },
    { capture: true },
  );
}

/** Whether a key press is for the field or the dialog that has the focus. */
function isSpokenFor(event: KeyboardEvent): boolean {
  const chord = chordOf(event);
  if (chord.startsWith("Ctrl+") && !UNDO_CHORDS.includes(chord)) return false;
  const takers = UNDO_CHORDS.includes(chord) ? "input[type=text]" : "input, textarea, select, dialog";
  return (document.activeElement?.closest(takers) ?? null) !== null;
}

/** Shortcuts for the whole page. */
export function useKeys(keys: Keys): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (!isSpokenFor(event)) handleKey(event, keys);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}

/** Escape leaves a field that has no other use for it, which brings the shortcuts back. */
export function leaveFieldsOnEscape(): void {
  addEventListener("keydown", ({ key, target, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented && target instanceof HTMLElement && !target.closest("dialog"))
      target.blur();
  });
}
