import type { VNode } from "preact";
import type { Table } from "../../protocol/tables";
import { Section } from "../../ui/parts";
import { GridCell } from "../table/GridCell";
import { StateButtons } from "../table/StateActions";

/** What a table says of one state's verbs, to edit as in its grid. */
export function StateRules({ table, state }: { table: Table; state: string }): VNode | null {
  const row = table.sheets[0]?.rows.find((row) => row.state === state);
  if (!row) return null;
  return (
    <Section title="Rules">
      <div class="grid state-rules">
        <table>
          {table.columns.map((column, index) => {
            const cell = row.cells[index];
            const address = { object: null, state, field: column.name };
            return (
              cell &&
              column.control.kind === "rules" && (
                <tr key={`${state} ${column.name}`}>
                  <th scope="row">
                    <code>{column.name}</code>
                  </th>
                  <GridCell table={table} address={address} column={column} cell={cell} />
                </tr>
              )
            );
          })}
        </table>
      </div>
      <div class="actions">
        <StateButtons table={table} row={row} />
      </div>
    </Section>
  );
}
