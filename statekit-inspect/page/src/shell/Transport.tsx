import type { VNode } from "preact";
import { step, togglePause } from "../game/commands";
import { isConnected, outage, status } from "../game/connection";
import { clock, count } from "../model/format";
import { Button } from "../ui/Button";
import { useKeys } from "../ui/useKeys";

function condition(): [label: string, tone: string] {
  if (outage.value?.kind === "silent") return ["Not answering", "warning"];
  if (outage.value) return ["Not connected", "error"];
  if (!status.value) return ["Connecting", ""];
  if (status.value.classes.length === 0) return ["Connected", "good"];
  if (status.value.stalled) return ["Stalled", "warning"];
  return status.value.paused ? ["Paused", "warning"] : ["Running", "good"];
}

/** The game's clock, and the buttons that stop it. A tool with tables alone has neither. */
export function Transport(): VNode {
  const now = status.value?.classes.length ? status.value : null;
  const isReady = now !== null && isConnected.value;
  const [label, tone] = condition();
  useKeys(isReady ? { p: togglePause, ".": step } : {});
  return (
    <div class="transport">
      {now && (
        <span class="muted number clock">
          tick {count(now.tick)} · {clock(now.time, 1)}
        </span>
      )}
      <span class={`pulse ${tone}`} role="status" aria-label="The game">
        {label}
      </span>
      {now && (
        <>
          <Button
            icon={now.paused ? "play" : "pause"}
            label={now.paused ? "Resume" : "Pause"}
            look={now.paused ? "primary" : undefined}
            shortcut="P"
            disabled={!isReady}
            onClick={togglePause}
          />
          <Button icon="step" label="Step" shortcut="." disabled={!isReady} onClick={step} />
        </>
      )}
    </div>
  );
}
