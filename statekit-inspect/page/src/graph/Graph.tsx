import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { MOST_ARROWS, type Link } from "../layout/diagram";
import type { Shape } from "../layout/layout";
import type { Chart } from "../model/chart";
import type { Edge } from "../protocol/classes";
import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { useKeys } from "../ui/useKeys";
import { Arrows, type Emphasis } from "./Arrows";
import { foldsOf } from "./folds";
import { pictureOf } from "./picture";
import { Pill, StateShape } from "./shapes";
import { useLinkDrag, type Linking } from "./useLinkDrag";
import { Viewport } from "./Viewport";

interface Props {
  chart: Chart;
  counts?: Map<string, number>;
  /** The current states of an object, the one to keep in sight first. */
  lit?: string[];
  paused?: string[];
  /** The object's last move, with a key that differs for each. */
  move?: { key: number; from: string; to: string; edge: Edge | undefined };
  picked?: string;
  /** The states that a search has found. All others fade. */
  found?: string[];
  stops?: (string | null)[];
  onPick?: (state: string | undefined) => void;
  /** Lets the user drag from one state to another. */
  linking?: Linking;
}

export function Graph(props: Props): VNode {
  const { chart, counts, lit = [], paused = [], move, picked, found, stops, onPick, linking } = props;
  const { drag, grab } = useLinkDrag(linking);
  const folds = foldsOf(chart);
  const folded = folds.folded.value;
  const picture = pictureOf(chart, folded);
  const shapeOf = (name: string | undefined): Shape | undefined => {
    const shown = name && folds.standIn(name);
    return picture.shapes.find(({ item }) => item.state && item.title === shown);
  };

  // The camera looks at what last changed: the state of interest, or a family that the user folded.
  const wanted = picked ?? lit[0] ?? found?.[0];
  const [subject, setSubject] = useState(wanted);
  useLayoutEffect(() => {
    if (wanted !== undefined) folds.reveal(wanted);
    setSubject(wanted);
  }, [folds, wanted]);
  const fold = (family: string): void => {
    folds.toggle(family);
    setSubject(family);
  };
  const pickedFamily = picked && (folds.families.includes(picked) ? picked : chart.around(picked)[0]);
  useKeys({ x: pickedFamily ? () => fold(pickedFamily) : undefined, z: () => folds.toggleAll() });

  const arrows = useMemo(() => {
    const waysOut = chart.state(picked ?? null)?.waysOut.filter(({ hindrance }) => hindrance === undefined) ?? [];
    const isWayOut = ({ from, to, label }: Edge): boolean =>
      waysOut.some((way) => way.from === from && way.to === to && way.label === label);
    const emphasis = ({ edges }: Link): Emphasis => {
      if (move?.edge && edges.includes(move.edge)) return "taken";
      if (picked === undefined) return null;
      return edges.some((edge) => edge.to === picked || isWayOut(edge)) ? "near" : "far";
    };
    return <Arrows picture={picture} emphasis={emphasis} />;
  }, [picture, picked, move?.edge]);

  const standIns = (names: string[]): Set<string> => new Set(names.map((name) => folds.standIn(name)));
  const [shownLit, shownPaused, shownFound] = [standIns(lit), standIns(paused), found && standIns(found)];
  const around = new Set(lit.flatMap((name) => chart.lineage(name)));
  const entered = move && lit.includes(move.to) && folds.standIn(move.to);

  const draw = (shape: Shape, index: number): VNode => {
    const { state } = shape.item;
    if (!state) return <Pill key={index} shape={shape} onPick={(name) => onPick?.(name)} />;
    const { name } = state;
    const look = classes(
      shownLit.has(name) ? "lit" : shownPaused.has(name) ? "paused" : around.has(name) && "around",
      move?.from === name && "left",
      state.declaredIn !== chart.info.name && "inherited",
      (name === picked || name === drag?.to) && "picked",
      shownFound && (shownFound.has(name) ? "found" : "faded"),
    );
    return (
      <StateShape
        key={name}
        shape={shape}
        look={look}
        count={counts?.get(name) ?? 0}
        hasStop={stops?.includes(name) ?? false}
        flash={entered === name ? move?.key : undefined}
        onPick={() => onPick?.(name)}
        onGrab={linking?.canStart(name) ? (event) => grab(name, event) : undefined}
        onFold={folds.families.includes(name) ? () => fold(name) : undefined}
      />
    );
  };

  return (
    <Viewport
      key={chart.info.name}
      label={`The states of ${chart.info.name}`}
      picture={picture}
      start={shapeOf(chart.info.initial)}
      subject={shapeOf(subject)}
      note={
        picture.isCrowded
          ? `More than ${MOST_ARROWS} arrows are not drawn. Fold families, or pick a state to list its own.`
          : undefined
      }
      overlay={drag && <path class="link-drag" d={drag.path} />}
      onClickBackground={() => onPick?.(undefined)}
      tools={
        folds.families.length > 0 && (
          <Button
            look="bare"
            icon={folded.size > 0 ? "unfold" : "fold"}
            label={folded.size > 0 ? "Unfold all" : "Fold all"}
            shortcut="Z"
            onClick={() => folds.toggleAll()}
          />
        )
      }
    >
      <g>{picture.shapes.filter(({ item }) => item.children.length > 0).map(draw)}</g>
      {arrows}
      <g>{picture.shapes.filter(({ item }) => item.children.length === 0).map(draw)}</g>
    </Viewport>
  );
}
