import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { go, href } from "../../game/route";
import { useAnswer } from "../../game/useAnswer";
import type { Chart } from "../../model/chart";
import { clamp } from "../../model/format";
import { StateChip } from "../../ui/parts";
import { Search } from "../../ui/Search";

/** Finds another object of the class by a part of its id. */
export function ObjectPicker({ chart }: { chart: Chart }): VNode {
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  const { answer, last } = useAnswer(
    "objects",
    text ? { class: chart.info.name, id: text, offset: 0, limit: 8 } : null,
  );
  const rows = last?.answer.rows ?? [];
  const keys = {
    ArrowDown: () => setActive(clamp(active + 1, 0, rows.length - 1)),
    ArrowUp: () => setActive(Math.max(0, active - 1)),
    Enter: () => {
      if (text) go({ id: answer?.rows[active]?.id ?? text });
      setText("");
    },
  };
  const type = (value: string): void => {
    setText(value);
    setActive(0);
  };
  return (
    <div class="picker">
      <Search label="Another id" value={text} onInput={type} keys={keys} />
      {text && last && (
        <div class="menu" onMouseDown={(event) => event.preventDefault()}>
          {rows.length === 0 && <p class="muted">No id matches.</p>}
          {rows.map(({ id, states }, index) => (
            <a key={id} href={href({ id })} aria-current={index === active} onClick={() => setText("")}>
              <span class="clip">{id}</span>
              <StateChip chart={chart} name={states[0] ?? ""} />
            </a>
          ))}
        </div>
      )}
    </div>
  );
}
