import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { isA } from "../../game/charts";
import { status } from "../../game/connection";
import { includesText, shortCount } from "../../model/format";
import type { Control, Sheet, Table } from "../../protocol/tables";
import { classes } from "../../ui/classes";
import { useKeys } from "../../ui/useKeys";
import { GridCell } from "./GridCell";
import { focusCell, handleGridKey } from "./gridKeys";
import { StateButtons } from "./StateActions";

function kindOf(control: Control): string {
  return control.kind === "optional" ? kindOf(control.inner) : control.kind;
}

/** A component of its own, so that each status redraws it and not the grid. */
function Population({ table, state }: { table: Table; state: string }): VNode | null {
  const objects = status.value?.classes
    .filter(({ name, counts }) => isA(name, table.class) && Object.hasOwn(counts, state))
    .reduce((sum, { counts }) => sum + (counts[state] ?? 0), 0);
  if (!objects) return null;
  return (
    <span class="population" title="Objects in this state now">
      {shortCount(objects)}
    </span>
  );
}

export function Grid({ table, sheet, search }: { table: Table; sheet: Sheet; search: string }): VNode {
  const grid = useRef<HTMLTableElement>(null);
  const enter = (): void => focusCell(grid.current?.querySelector("td"));
  useKeys({ ArrowDown: enter, j: enter });
  return (
    <div class="grid">
      <table ref={grid} aria-label={table.name} onKeyDown={handleGridKey}>
        <thead>
          <tr>
            <th scope="col">State</th>
            {table.columns.map(({ name, doc, control }) => (
              <th key={name} scope="col" class={`holds-${kindOf(control)}`} title={doc}>
                <code>{name || "value"}</code>
                <small class="muted">{doc}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sheet.rows
            .filter(({ state }) => includesText(state, search))
            .map((row) => {
              const { state, depth, abstract, cells } = row;
              return (
                <tr key={state}>
                  <th scope="row" style={{ paddingLeft: `${14 + Math.max(0, depth - 1) * 14}px` }}>
                    <div>
                      <span
                        class={classes(abstract && state !== "*" && "abstract", row.extends !== null && "authored")}
                      >
                        {state}
                      </span>
                      {state === "*" && <small class="muted">all states</small>}
                      {sheet.object === null && <Population table={table} state={state} />}
                      {sheet.object === null && <StateButtons table={table} row={row} look="bare" />}
                    </div>
                  </th>
                  {table.columns.map((column, index) => {
                    const cell = cells[index];
                    const address = { object: sheet.object, state, field: column.name };
                    return (
                      cell && <GridCell key={column.name} table={table} address={address} column={column} cell={cell} />
                    );
                  })}
                </tr>
              );
            })}
        </tbody>
      </table>
    </div>
  );
}
