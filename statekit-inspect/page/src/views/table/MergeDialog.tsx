import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { changeTable, ofTable } from "../../game/tables";
import { describeCell, describeEdit, describeRenames } from "../../model/edits";
import { plural } from "../../model/format";
import type { Choice, Difference, Json, Table } from "../../protocol/tables";
import { FormDialog } from "./FormDialog";
import { describeRules, VERB_MARK } from "./rules";

type Side = Choice["take"];

const SIDES: [Side, string][] = [
  ["mine", "Mine"],
  ["theirs", "The file’s"],
  ["both", "Both"],
];

/** A list has a line for each item. */
function Shown({ value, field }: { value: Json | undefined; field: string }): VNode {
  if (value === undefined) return <span class="muted">no value of its own</span>;
  const items = Array.isArray(value) && value.length > 0 ? value : [value];
  const isRules = field.startsWith(VERB_MARK) && Array.isArray(value);
  return <pre>{(isRules ? describeRules(value) : items.map((item) => JSON.stringify(item))).join("\n")}</pre>;
}

function Clash(props: {
  clash: Difference;
  name: string;
  side: Side | undefined;
  onPick: (side: Side) => void;
}): VNode {
  const { clash, name, side: picked, onPick } = props;
  const group = useId();
  return (
    <div class="clash" role="radiogroup" aria-label={name}>
      <code>{name}</code>
      <div class="side muted">
        <span />
        <span>It was</span>
        <Shown field={clash.cell.field} value={clash.before} />
      </div>
      {SIDES.filter(([side]) => side !== "both" || clash.both !== undefined).map(([side, label]) => (
        <label key={side} class="side">
          <input type="radio" name={group} checked={side === picked} onChange={() => onPick(side)} />
          <span>{label}</span>
          <Shown field={clash.cell.field} value={clash[side]} />
        </label>
      ))}
    </div>
  );
}

interface Props {
  table: Table;
  differences: Difference[];
  onClose: () => void;
}

export function MergeDialog({ table, differences, onClose }: Props): VNode {
  const [sides, setSides] = useState(new Map<Difference, Side>());
  const pick = (difference: Difference, side: Side): void => setSides(new Map(sides).set(difference, side));
  const clashes = differences.filter(({ isClash }) => isClash);
  const others = differences.filter(({ isClash }) => !isClash);
  const prefix = ({ table: name }: Difference): string => (name === table.name ? "" : `${name}: `);
  const choices = [...sides].map(([{ table: name, cell }, take]) => ({ table: name, cell, take }));
  return (
    <FormDialog
      title="Merge your edits with the file"
      action="Merge"
      disabled={clashes.some((clash) => !sides.has(clash))}
      onSubmit={() => changeTable("table/merge", { ...ofTable(table), revision: table.revision, choices })}
      onClose={onClose}
    >
      <p>
        {clashes.length > 0
          ? `Both sides have changed ${plural(clashes.length, "cell")}. Choose what each is to have.`
          : "No cell was changed on both sides."}{" "}
        Nothing is written until you save.
      </p>
      {clashes.map((clash, index) => (
        <Clash
          key={index}
          clash={clash}
          name={prefix(clash) + describeCell(clash.cell)}
          side={sides.get(clash)}
          onPick={(side) => pick(clash, side)}
        />
      ))}
      {others.length + table.renames.length > 0 && <h3>Your edits to keep</h3>}
      {describeRenames(table).map((rename) => (
        <label key={rename} class="kept-edit">
          <input type="checkbox" checked disabled />
          <code>{rename}</code>
        </label>
      ))}
      {others.map((edit, index) => (
        <label key={index} class="kept-edit">
          <input
            type="checkbox"
            checked={sides.get(edit) !== "theirs"}
            onChange={(event) => pick(edit, event.currentTarget.checked ? "mine" : "theirs")}
          />
          <code>{prefix(edit) + describeEdit({ cell: edit.cell, value: edit.mine })}</code>
        </label>
      ))}
    </FormDialog>
  );
}
