import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { go, href } from "../../game/route";
import type { Sheet, Table } from "../../protocol/tables";
import { handleKey } from "../../ui/useKeys";

/** An object with no entries yet inherits every cell from the class. */
export function sheetOf({ sheets }: Table, object: string | null): Sheet {
  const rows = (sheets[0]?.rows ?? []).map((row) => ({
    ...row,
    cells: row.cells.map((cell) => ({ ...cell, edited: false })),
  }));
  return sheets.find((sheet) => sheet.object === object) ?? { object, rows };
}

export function Sheets({ table, object }: { table: Table; object: string | null }): VNode {
  const [id, setId] = useState("");
  const objects = new Set([...table.sheets.map((sheet) => sheet.object), object]);
  const add = (): void => {
    if (id.trim()) go({ sheet: id.trim() });
    setId("");
  };
  return (
    <>
      <nav class="segments" aria-label="Sheets">
        {[...objects].map((other) => (
          <a key={other} class="clip" href={href({ sheet: other ?? undefined })} aria-current={other === object}>
            {other === null ? `Every ${table.class}` : `@${other}`}
          </a>
        ))}
      </nav>
      {table.readOnly === null && (
        <input
          type="text"
          aria-label="Add a sheet for the object with this id"
          placeholder="+ Sheet for an id"
          value={id}
          onInput={(event) => setId(event.currentTarget.value)}
          onKeyDown={(event) => handleKey(event, { Enter: add })}
        />
      )}
    </>
  );
}
