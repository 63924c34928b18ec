import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { charts } from "../../game/charts";
import { isConnected, run, status } from "../../game/connection";
import { route } from "../../game/route";
import { savedTrace } from "../../game/trace";
import { useHeld, useStillness } from "../../game/useStill";
import type { Chart } from "../../model/chart";
import { clamp } from "../../model/format";
import { staysOf } from "../../model/stays";
import type { History, Transition } from "../../protocol/history";
import { Button } from "../../ui/Button";
import { Empty, Prose, Refusal } from "../../ui/messages";
import { Search } from "../../ui/Search";
import { useKeys } from "../../ui/useKeys";
import { HistoryActions, ScopeSwitch } from "./HistoryActions";
import { Moment } from "./Moment";
import { Timeline } from "./Timeline";
import { TransitionList } from "./TransitionList";
import { extentOf, useHistory, type Scope } from "./useHistory";

function scopeOfRoute(chart: Chart): Scope {
  const { scope = savedTrace ? "all" : "class", id } = route.value;
  return scope === "all" ? {} : { class: chart.info.name, id: scope === "object" ? id : undefined };
}

/** The transition that the user has stepped to, with the history as it was then, which stands still meanwhile. */
interface Hold {
  history: History;
  picked: Transition;
}

function Scoped({ chart, scope }: { chart: Chart; scope: Scope }): VNode {
  const [search, setSearch] = useState("");
  const [hold, setHold] = useState<Hold>();
  const live = useHistory(scope, search, hold !== undefined);
  const { isStill, handlers } = useStillness();
  const still = useHeld(live.history, JSON.stringify([search, live.isPartial]), isStill);
  const history = hold?.history ?? still;
  const isPaused = status.value?.paused ?? false;
  const pausedTick = isPaused ? status.value?.tick : undefined;
  // After a step of one tick, the user wants to see what it did.
  useEffect(() => {
    if (pausedTick !== undefined) setHold(undefined);
  }, [pausedTick]);

  const listed = history?.transitions ?? [];
  const stoppedAt = listed.find(({ number }) => number === (savedTrace?.picked ?? status.value?.pausedBy?.number));
  // Among many objects the newest transition is another's at each look, which would only flicker.
  const isSteady = scope.id !== undefined || isPaused || savedTrace !== null;
  const picked = hold?.picked ?? stoppedAt ?? (isSteady ? listed.at(-1) : undefined);
  const pickedChart = (picked && charts.value.get(picked.class)) ?? chart;
  const isFiltered = Boolean(search.trim() || savedTrace?.filter);
  const stays = useMemo(
    () =>
      staysOf(
        pickedChart,
        history?.transitions.filter((t) => t.class === picked?.class && t.id === picked.id) ?? [],
        isFiltered,
      ),
    [history, pickedChart, picked?.class, picked?.id],
  );

  const pick = (transition: Transition | undefined): void => {
    if (history && transition) setHold({ history, picked: transition });
  };
  const index = picked ? listed.indexOf(picked) : -1;
  const stepBy = (by: number) => (): void => pick(listed.at(index < 0 ? -1 : clamp(index + by, 0, listed.length - 1)));
  const [back, forward] = [stepBy(-1), stepBy(1)];
  const follow = (): void => setHold(undefined);
  useKeys({ ArrowLeft: back, ArrowRight: forward, j: back, k: forward, l: follow, Escape: follow });

  const isCutOff = live.isPartial && history !== undefined && !isConnected.value;
  const remarks = [
    ...(history?.notes ?? []),
    ...(isCutOff ? ["The game was not there to search, so only the rows that the page had were."] : []),
  ];
  const shown = history && { ...history, notes: remarks, filter: search.trim(), picked: picked?.number ?? null };
  const notes = [
    ...(isStill && !hold ? ["The list stands still while you point at it."] : []),
    ...(savedTrace?.filter ? [`This trace holds only transitions that match “${savedTrace.filter}”.`] : []),
    ...(history ? [extentOf(savedTrace ?? history)] : []),
    ...remarks,
  ];

  return (
    <>
      <div class="toolbar">
        <ScopeSwitch chart={chart} scope={scope} picked={picked} />
        <Search
          label="Filter"
          value={search}
          onInput={(text) => {
            setSearch(text);
            follow();
          }}
          keys={{ ArrowDown: back, ArrowUp: forward, Enter: back }}
        />
        <span class="spacer" />
        <Button look="bare" icon="back" label="Step back" shortcut="←" disabled={index === 0} onClick={back} />
        <Button
          look="bare"
          icon="forward"
          label="Step forward"
          shortcut="→"
          disabled={index === listed.length - 1}
          onClick={forward}
        />
        {!savedTrace && <Button label="Live" shortcut="L" pressed={!hold} onClick={hold ? follow : stepBy(0)} />}
        {!savedTrace && <HistoryActions chart={chart} scope={scope} shown={shown} />}
      </div>
      <Refusal error={live.error} />
      <div class="split">
        <Moment chart={pickedChart} transition={picked} />
        <aside class="panel wide" {...handlers}>
          {history && listed.length === 0 ? (
            <Empty
              icon="history"
              title={
                live.isPartial
                  ? isConnected.value
                    ? "Searching…"
                    : "None of the rows on this page matches"
                  : search
                    ? "No transition matches"
                    : "No transitions yet"
              }
            />
          ) : (
            <TransitionList transitions={listed} picked={picked} onPick={pick} scope={scope} />
          )}
          <div class="hint">
            {notes.map((note) => (
              <p key={note}>
                <Prose text={note} />
              </p>
            ))}
          </div>
        </aside>
      </div>
      <Timeline chart={pickedChart} transitions={listed} stays={stays} picked={picked} onPick={pick} />
    </>
  );
}

export function HistoryView({ chart }: { chart: Chart }): VNode {
  const scope = scopeOfRoute(chart);
  return <Scoped key={JSON.stringify([scope, run.value])} chart={chart} scope={scope} />;
}
