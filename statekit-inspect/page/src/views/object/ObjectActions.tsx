import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { call } from "../../game/call";
import { hasStop, toggleStop } from "../../game/commands";
import { isConnected, refresh } from "../../game/connection";
import { go } from "../../game/route";
import type { Chart } from "../../model/chart";
import { Button } from "../../ui/Button";
import { StateOptions } from "../../ui/parts";
import { handleKey, useKeys } from "../../ui/useKeys";

interface Props {
  chart: Chart;
  id: string;
  /** The state to force, which a click on the graph also picks. */
  target: string | undefined;
  onTarget: (state: string | undefined) => void;
  onRefusal: (message: string | undefined) => void;
}

export function ObjectActions({ chart, id, target, onTarget, onRefusal }: Props): VNode {
  const select = useRef<HTMLSelectElement>(null);
  const isForcing = useRef(false);
  const stop = { class: chart.info.name, id, state: null };
  const force = async (): Promise<void> => {
    if (target === undefined || isForcing.current || !isConnected.value) return;
    isForcing.current = true;
    const outcome = await call("goto", { class: chart.info.name, id, state: target });
    isForcing.current = false;
    select.current?.blur();
    onRefusal("error" in outcome ? outcome.error : undefined);
    if ("ok" in outcome) onTarget(undefined);
    await refresh();
  };
  useKeys({
    g: () => select.current?.focus(),
    b: () => toggleStop(stop),
    h: () => go({ view: "history", scope: "object" }),
    Escape: () => {
      onTarget(undefined);
      onRefusal(undefined);
    },
  });
  return (
    <>
      <select
        ref={select}
        aria-label="State to force"
        title="State to force (G)"
        value={target ?? ""}
        onChange={(event) => onTarget(event.currentTarget.value || undefined)}
        onKeyDown={(event) => handleKey(event, { Enter: () => void force() })}
      >
        <option value="">Pick a state…</option>
        <StateOptions chart={chart} />
      </select>
      <Button
        label="Force goto"
        look={target === undefined ? undefined : "primary"}
        disabled={target === undefined || !isConnected.value}
        onClick={() => void force()}
      />
      <Button
        icon="stop"
        label="Pause when it moves"
        shortcut="B"
        pressed={hasStop(stop)}
        disabled={!isConnected.value}
        onClick={() => toggleStop(stop)}
      />
    </>
  );
}
