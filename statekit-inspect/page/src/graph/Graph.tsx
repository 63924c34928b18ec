import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Link } from "../layout/diagram";
import type { Shape } from "../layout/layout";
import type { Chart } from "../model/chart";
import type { Edge } from "../protocol/classes";
import { classes } from "../ui/classes";
import { Arrows, type Emphasis } from "./Arrows";
import { pictureOf } from "./picture";
import { Mark, StateShape } from "./shapes";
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
  found?: Set<string>;
  stops?: (string | null)[];
  onPick?: (state: string | undefined) => void;
}

export function Graph({ chart, counts, lit = [], paused = [], move, picked, found, stops, onPick }: Props): VNode {
  const picture = pictureOf(chart);
  const shapeOf = (name?: string): Shape | undefined =>
    picture.shapes.find(({ item }) => item.state && item.title === name);
  const around = new Set(lit.flatMap((name) => chart.lineage(name)));

  const arrows = useMemo(() => {
    const sources = chart.lineage(picked ?? null);
    const emphasis = ({ from, to, edges }: Link): Emphasis => {
      if (move?.edge && edges.includes(move.edge)) return "taken";
      if (picked === undefined) return null;
      return sources.includes(from.state?.name ?? "") || to.state?.name === picked ? "near" : "far";
    };
    return <Arrows picture={picture} emphasis={emphasis} />;
  }, [picture, picked, move?.edge]);

  const draw = (shape: Shape, index: number): VNode => {
    const { state } = shape.item;
    if (!state) return <Mark key={index} shape={shape} />;
    const { name } = state;
    const look = classes(
      lit.includes(name) ? "lit" : around.has(name) && "around",
      paused.includes(name) ? "paused" : move?.from === name && !around.has(name) && "left",
      state.declaredIn !== chart.info.name && "inherited",
      name === picked && "picked",
      found && (found.has(name) ? "found" : "faded"),
    );
    return (
      <StateShape
        key={index}
        shape={shape}
        look={look}
        count={counts?.get(name) ?? 0}
        hasStop={stops?.includes(name) ?? false}
        flash={lit.includes(name) && move?.to === name ? String(move.key) : null}
        onPick={() => onPick?.(name)}
      />
    );
  };

  return (
    <Viewport
      key={chart.info.name}
      label={`The states of ${chart.info.name}`}
      picture={picture}
      start={shapeOf(chart.info.initial)}
      subject={shapeOf(picked ?? lit[0] ?? [...(found ?? [])][0])}
      onClickBackground={() => onPick?.(undefined)}
    >
      <g>{picture.shapes.filter(({ item }) => item.children.length > 0).map(draw)}</g>
      {arrows}
      <g>{picture.shapes.filter(({ item }) => item.children.length === 0).map(draw)}</g>
    </Viewport>
  );
}
