import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { charts } from "../game/charts";
import { className, gameName, tableName, view } from "../game/place";
import { tables } from "../game/tables";
import { savedTrace } from "../game/trace";
import { Empty } from "../ui/messages";
import { ClassView } from "../views/class/ClassView";
import { HistoryView } from "../views/history/HistoryView";
import { ObjectView } from "../views/object/ObjectView";
import { ObjectsView } from "../views/objects/ObjectsView";
import { TableView } from "../views/table/TableView";
import { Alerts } from "./Alerts";
import { Header } from "./Header";
import { Sidebar } from "./Sidebar";

const CLASS_VIEWS = { class: ClassView, objects: ObjectsView, object: ObjectView, history: HistoryView };

function CurrentView(): VNode | null {
  if (view.value === undefined) {
    if (savedTrace) return <Empty icon="history" title="This trace holds no transitions" />;
    if (gameName.value === undefined) return <Empty icon="logo" title="Waiting for the game" />;
    return (
      <Empty icon="logo" title="The game shows nothing yet">
        <p>Classes and tables appear here once it hands them to the inspector.</p>
      </Empty>
    );
  }
  if (view.value === "table") {
    const table = tables.value.get(tableName.value ?? "");
    return table ? <TableView key={table.file} table={table} /> : null;
  }
  const chart = charts.value.get(className.value ?? "");
  const ClassesView = CLASS_VIEWS[view.value];
  return chart ? <ClassesView key={chart.info.name} chart={chart} /> : null;
}

export function App(): VNode {
  useEffect(() => {
    document.title = [gameName.value, savedTrace ? "statekit trace" : "statekit inspector"].filter(Boolean).join(" · ");
  }, [gameName.value]);
  return (
    <>
      <Header />
      <Sidebar />
      <main>
        <div class="view">
          <CurrentView />
        </div>
        {/* Below the view, so that none that comes or goes moves a row. */}
        <Alerts />
      </main>
    </>
  );
}
