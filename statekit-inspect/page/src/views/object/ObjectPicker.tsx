import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { charts } from "../../game/charts";
import { go, href, type Route } from "../../game/route";
import { useAnswer } from "../../game/useAnswer";
import type { Chart } from "../../model/chart";
import { clamp } from "../../model/format";
import { StateChip } from "../../ui/parts";
import { Search } from "../../ui/Search";

function routeTo(object: { class: string; id: string }): Route {
  return { class: object.class, id: object.id };
}

/** Finds another object of the class or of a subclass by a part of its id. */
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
      if (text) go(routeTo(answer?.rows[active] ?? { class: chart.info.name, id: text }));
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
          {rows.map((row, index) => (
            <a key={index} href={href(routeTo(row))} aria-current={index === active} onClick={() => setText("")}>
              <span class="clip">
                {row.class !== chart.info.name && <span class="muted">{row.class} </span>}
                {row.id}
              </span>
              <StateChip chart={charts.value.get(row.class)} name={row.states[0] ?? ""} />
            </a>
          ))}
        </div>
      )}
    </div>
  );
}
