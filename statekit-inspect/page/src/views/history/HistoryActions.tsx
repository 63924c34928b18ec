import type { VNode } from "preact";
import { charts } from "../../game/charts";
import { hasStop, toggleStop } from "../../game/commands";
import { isConnected, status } from "../../game/connection";
import { classNames } from "../../game/place";
import { go, href, route, toClass, type Route } from "../../game/route";
import { ownFiles, traceFile } from "../../game/traceFile";
import type { Chart } from "../../model/chart";
import type { Trace, Transition } from "../../protocol/history";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { StateOptions } from "../../ui/parts";
import { useKeys } from "../../ui/useKeys";
import type { Scope } from "./useHistory";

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

/** What is on screen. */
export type Shown = Omit<Trace, "game" | "classes">;

export function HistoryActions({ chart, scope, shown }: Props & { shown: Shown | undefined }): VNode {
  const files = ownFiles.value;
  const save = (): void => {
    if (!shown || !files) return;
    const game = status.value?.game ?? "game";
    const others = classNames.value.flatMap((name) => charts.value.get(name) ?? []).filter((other) => other !== chart);
    const classes = [chart, ...others].map(({ info }) => info);
    download(`${game}-trace.html`, "text/html", traceFile({ ...shown, game, classes }, files));
  };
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
          currentTarget.blur();
          if (!hasStop(stop)) toggleStop(stop);
        }}
      >
        <option value="">Pause on entry to…</option>
        <StateOptions chart={chart} />
      </select>
      <Button icon="download" label="Save trace" shortcut="Ctrl+S" disabled={!shown || !files} onClick={save} />
    </>
  );
}
