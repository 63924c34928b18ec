import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Json } from "../../protocol/tables";
import { Button } from "../../ui/Button";

interface Props {
  /** What one item is called. */
  noun: string;
  items: Json[];
  /** The list with one more item, and where that is. */
  added: { items: Json[]; index: number };
  onChange: (items: Json[]) => void;
  children: (item: Json, index: number, change: (item: Json) => void) => VNode;
}

/** A list whose items can be added, moved and removed. */
export function Items({ noun, items, added, onChange, children }: Props): VNode {
  const list = useRef<HTMLDivElement>(null);
  const newest = useRef<number>(null);
  const raise = (index: number): Json[] =>
    items.toSpliced(index - 1, 2, ...items.slice(index - 1, index + 1).reverse());
  const add = (): void => {
    newest.current = added.index;
    onChange(added.items);
  };
  useEffect(() => {
    const field = list.current?.children[newest.current ?? -1]?.querySelector<HTMLElement>("textarea, select, input");
    newest.current = null;
    field?.focus();
    if (field instanceof HTMLTextAreaElement) field.select();
  }, [items.length]);
  return (
    <div class={`items of-${noun}s`} ref={list}>
      {items.map((item, index) => (
        <div key={index} class="item">
          <span class="muted number">{index + 1}</span>
          {children(item, index, (changed) => onChange(items.with(index, changed)))}
          <Button
            look="bare"
            icon="up"
            label={`Move ${noun} ${index + 1} up`}
            disabled={index === 0}
            onClick={() => onChange(raise(index))}
          />
          <Button
            look="bare"
            icon="close"
            label={`Remove ${noun} ${index + 1}`}
            onClick={() => onChange(items.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button icon="add" label={`Add ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`} onClick={add} />
    </div>
  );
}
