import { useLayoutEffect } from "preact/hooks";

/** By `KeyboardEvent.key`, with `Ctrl+` for Control or Command, as in `Ctrl+s` and `Ctrl+Shift+z`. */
export type Keys = Record<string, (() => void) | undefined>;

export function chordOf(event: KeyboardEvent): string {
  // Many keyboards type `[` with AltGr, which Windows reports as Control and Alt.
  if (event.getModifierState("AltGraph")) return event.key;
  if (event.ctrlKey || event.metaKey) return `Ctrl+${event.shiftKey ? "Shift+" : ""}${event.key.toLowerCase()}`;
  return event.altKey ? `Alt+${event.key}` : event.key;
}

/** Runs the action for a key press, if it has one that nothing nearer has taken. */
export function handleKey(event: KeyboardEvent, keys: Keys): void {
  const action = keys[chordOf(event)];
  if (!action || event.defaultPrevented || event.isComposing) return;
  event.preventDefault();
  action();
}

/** Shortcuts for the whole page. Those without `Ctrl` rest while the user types, or while a dialog is open. */
export function useKeys(keys: Keys): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const isBusy = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
      if (!isBusy || chordOf(event).startsWith("Ctrl+")) handleKey(event, keys);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}
