import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { status } from "../../game/connection";
import { includesText, shortCount } from "../../model/format";
import type { Control, Sheet, Table } from "../../protocol/tables";
import { classes } from "../../ui/classes";
import { useKeys } from "../../ui/useKeys";
import { GridCell } from "./GridCell";
import { focusCell, handleGridKey } from "./gridKeys";

function kindOf(control: Control): string {
  return control.kind === "optional" ? kindOf(control.inner) : control.kind;
}

/** A component of its own, so that each status redraws it and not the grid. */
function Population({ table, state }: { table: Table; state: string }): VNode | null {
  const counts = status.value?.classes.find(({ name }) => name === table.class)?.counts ?? {};
  const objects = Object.hasOwn(counts, state) ? counts[state] : undefined;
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
            .map(({ state, depth, abstract, cells }) => (
              <tr key={state}>
                <th scope="row" style={{ paddingLeft: `${14 + Math.max(0, depth - 1) * 14}px` }}>
                  <div>
                    <span class={classes(abstract && state !== "*" && "abstract")}>{state}</span>
                    {state === "*" && <small class="muted">all states</small>}
                    {sheet.object === null && <Population table={table} state={state} />}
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
            ))}
        </tbody>
      </table>
    </div>
  );
}
