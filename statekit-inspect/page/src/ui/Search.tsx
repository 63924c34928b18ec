import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "./Icon";
import { handleKey, useKeys, type Keys } from "./useKeys";

interface Props {
  label: string;
  value: string;
  onInput: (value: string) => void;
  keys?: Keys;
}

/** The field that `/` leads to. */
export function Search({ label, value, onInput, keys }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => input.current?.select() });
  const clear = value ? () => onInput("") : undefined;
  return (
    <label class="search">
      <Icon name="search" />
      <input
        ref={input}
        type="text"
        aria-label={label}
        placeholder={label}
        autocomplete="off"
        spellcheck={false}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={(event) => handleKey(event, { Escape: clear, ...keys })}
      />
      <kbd>/</kbd>
    </label>
  );
}
