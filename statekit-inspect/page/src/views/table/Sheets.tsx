import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { go, href } from "../../game/route";
import { useAnswer } from "../../game/useAnswer";
import type { Sheet, Table } from "../../protocol/tables";
import { Icon } from "../../ui/Icon";
import { Banner } from "../../ui/messages";
import { handleKey } from "../../ui/useKeys";

/** An object with no entries yet inherits every cell from the class. */
export function sheetOf({ sheets }: Table, object: string | null): Sheet {
  const rows = (sheets[0]?.rows ?? []).map((row) => ({
    ...row,
    cells: row.cells.map((cell) => ({ ...cell, edited: false, warning: undefined })),
  }));
  return sheets.find((sheet) => sheet.object === object) ?? { object, rows };
}

const IDS_PERIOD_MS = 1000;

/** The live ids with this text in them, and those of the sheets that no object has. */
function useIds(table: Table, object: string | null, text: string): { ids: string[]; unknown: string[] } {
  const asked = [...table.sheets.map((sheet) => sheet.object), object].filter((id) => id !== null);
  return useAnswer("ids", { class: table.class, text, asked }, IDS_PERIOD_MS).last?.answer ?? { ids: [], unknown: [] };
}

export function UnknownId({ table, object }: { table: Table; object: string }): VNode | null {
  if (!useIds(table, object, object).unknown.includes(object)) return null;
  return (
    <Banner tone="warning">
      No {table.class} in the game has the id <code>{object}</code> now. Unless one comes later, this sheet has no
      effect.
    </Banner>
  );
}

export function Sheets({ table, object }: { table: Table; object: string | null }): VNode {
  const [id, setId] = useState("");
  const objects = new Set([...table.sheets.map((sheet) => sheet.object), object]);
  const listId = useId();
  const { ids, unknown } = useIds(table, object, id);
  const add = (text: string): void => {
    if (text.trim()) go({ sheet: text.trim().replace(/^@\s*/, "") });
    setId("");
  };
  return (
    <>
      <nav class="segments" aria-label="Sheets">
        {[...objects].map((other) => (
          <a key={other} class="clip" href={href({ sheet: other ?? undefined })} aria-current={other === object}>
            {other === null ? `Every ${table.class}` : `@${other}`}
            {other !== null && unknown.includes(other) && (
              <span class="unsaved" title="No object has this id now">
                {" "}
                <Icon name="warning" />
              </span>
            )}
          </a>
        ))}
      </nav>
      {table.readOnly === null && (
        <input
          type="text"
          aria-label="Add a sheet for the object with this id"
          placeholder="+ Sheet for an id"
          list={listId}
          autocomplete="off"
          value={id}
          onInput={(event) => {
            // A pick from the list is no typing.
            const isPicked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
            (isPicked ? add : setId)((event.target as HTMLInputElement).value);
          }}
          onKeyDown={(event) => handleKey(event, { Enter: () => add(id) })}
        />
      )}
      <datalist id={listId}>
        {ids.map((offered) => (
          <option key={offered} value={offered} />
        ))}
      </datalist>
    </>
  );
}
