// The page follows the system's theme until the user picks the other one.

import { savedTrace } from "../game/trace";

const KEY = "statekit theme";
/** A trace may be opened where storage is forbidden, as in a sandboxed frame. */
const storage = savedTrace ? null : localStorage;
const { style } = document.documentElement;

export function restoreTheme(): void {
  style.colorScheme = storage?.getItem(KEY) ?? "";
}

export function toggleTheme(): void {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  style.colorScheme = style.colorScheme === opposite ? "" : opposite;
  storage?.setItem(KEY, style.colorScheme);
}
