import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../../game/call";
import { isConnected } from "../../game/connection";
import { route } from "../../game/route";
import { ofTable } from "../../game/tables";
import type { Table } from "../../protocol/tables";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { Search } from "../../ui/Search";
import { handleKey } from "../../ui/useKeys";
import { Grid } from "./Grid";
import { VERB_MARK } from "./rules";
import { sheetOf, Sheets, UnknownId } from "./Sheets";
import { NewStateButton } from "./StateActions";
import { reportFailure, TableActions, TableAlerts } from "./TableActions";

/** Gives a verb that has no rules yet a column to write them in. */
function withVerbs(table: Table, verbs: string[]): Table {
  const control = table.rules?.control;
  const names = [...new Set(verbs.map((verb) => VERB_MARK + verb))].filter((name) =>
    table.columns.every((it) => it.name !== name),
  );
  if (!control || names.length === 0) return table;
  const cells = names.map(() => ({ from: null, edited: false }));
  return {
    ...table,
    columns: [...table.columns, ...names.map((name) => ({ name, doc: "", control }))],
    sheets: table.sheets.map((sheet) => ({
      ...sheet,
      rows: sheet.rows.map((row) => ({ ...row, cells: [...row.cells, ...cells] })),
    })),
  };
}

function NewVerb({ onAdd }: { onAdd: (verb: string) => void }): VNode {
  const [verb, setVerb] = useState("");
  const add = (): void => {
    if (verb.trim()) onAdd(verb.trim());
    setVerb("");
  };
  return (
    <input
      type="text"
      aria-label="Add a column for this verb"
      placeholder="+ Verb"
      value={verb}
      onInput={(event) => setVerb(event.currentTarget.value)}
      onKeyDown={(event) => handleKey(event, { Enter: add })}
    />
  );
}

export function TableView(props: { table: Table }): VNode {
  const [search, setSearch] = useState("");
  const [verbs, setVerbs] = useState<string[]>([]);
  const table = withVerbs(props.table, verbs);
  const { name, path } = table;
  const sheet = sheetOf(table, route.value.sheet ?? null);

  const downloadSchema = async (): Promise<void> => {
    const outcome = await call("table/schema", ofTable(table));
    if ("error" in outcome) reportFailure(table, outcome.error);
    else download(`${name}.schema.json`, "application/json", `${JSON.stringify(outcome.ok, null, 2)}\n`);
  };

  return (
    <>
      <div class="toolbar">
        <h1>{name}</h1>
        <code class="muted clip" title={path}>
          {path}
        </code>
        <span class="spacer" />
        <TableActions table={table} />
      </div>
      <div class="toolbar">
        <Sheets table={table} object={sheet.object} />
        <span class="spacer" />
        {table.rules?.takesAnyVerb && table.readOnly === null && (
          <NewVerb onAdd={(verb) => setVerbs([...verbs, verb])} />
        )}
        <NewStateButton table={table} />
        <Search label="Find a state" value={search} onInput={setSearch} />
        <Button icon="download" label="Schema" disabled={!isConnected.value} onClick={() => void downloadSchema()} />
      </div>
      <Grid key={sheet.object} table={table} sheet={sheet} search={search} />
      {sheet.object !== null && <UnknownId table={table} object={sheet.object} />}
      <TableAlerts table={table} />
    </>
  );
}
