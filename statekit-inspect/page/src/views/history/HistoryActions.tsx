import type { VNode } from "preact";
import { call } from "../../game/call";
import { hasStop, toggleStop } from "../../game/commands";
import { isConnected, status } from "../../game/connection";
import { notify } from "../../game/notices";
import { go, href, route, toClass, type Route } from "../../game/route";
import type { Chart } from "../../model/chart";
import type { Transition } from "../../protocol/history";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { StateOptions } from "../../ui/parts";
import { useKeys } from "../../ui/useKeys";
import { MOST_TRANSITIONS, type Scope } from "./useHistory";

interface Props {
  chart: Chart;
  scope: Scope;
}

/** Offers the picked transition's object, or else the one that the Object view shows. */
export function ScopeSwitch({ chart, scope, picked }: Props & { picked: Transition | undefined }): VNode {
  const id = picked?.id ?? route.value.id;
  const toObject = { ...toClass(picked?.class ?? chart.info.name), scope: "object", id };
  useKeys({ h: id === undefined ? undefined : () => go(toObject) });
  const option = (label: string, isCurrent: boolean, change: Route): VNode => (
    <a class="clip" href={href(change)} aria-current={isCurrent}>
      {label}
    </a>
  );
  return (
    <nav class="segments" aria-label="Whose history">
      {option("All", scope.class === undefined, { scope: "all" })}
      {option(chart.info.name, scope.class !== undefined && scope.id === undefined, { scope: "class" })}
      {id !== undefined && option(`Only ${id}`, scope.id !== undefined, toObject)}
    </nav>
  );
}

async function saveTrace(scope: Scope): Promise<void> {
  const outcome = await call("trace", { ...scope, limit: MOST_TRANSITIONS });
  if ("ok" in outcome) download(`${status.value?.game ?? "game"}-trace.html`, "text/html", outcome.ok.html);
  else notify({ tone: "error", text: outcome.error });
}

export function HistoryActions({ chart, scope }: Props): VNode {
  const save = (): void => void saveTrace(scope);
  useKeys({ "Ctrl+s": save });
  return (
    <>
      <select
        aria-label="Pause on entry to"
        value=""
        disabled={!isConnected.value}
        onChange={({ currentTarget }) => {
          const stop = { class: chart.info.name, id: scope.id ?? null, state: currentTarget.value };
          currentTarget.value = "";
          if (!hasStop(stop)) toggleStop(stop);
        }}
      >
        <option value="">Pause on entry to…</option>
        <StateOptions chart={chart} />
      </select>
      <Button icon="download" label="Save trace" shortcut="Ctrl+S" disabled={!isConnected.value} onClick={save} />
    </>
  );
}
