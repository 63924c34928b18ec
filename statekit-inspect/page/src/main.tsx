import { render } from "preact";
import { followClasses } from "./game/charts";
import { carryStopsOver, forgetFailuresOnReconnection } from "./game/commands";
import { connect } from "./game/connection";
import { guardPendingEdits } from "./game/pending";
import { followFragment } from "./game/route";
import { followTables } from "./game/tables";
import { savedTrace } from "./game/trace";
import { fetchOwnFiles } from "./game/traceFile";
import { App } from "./shell/App";
import { restoreTheme } from "./shell/theme";
import { leaveFieldsOnEscape, watchDropdowns } from "./ui/useKeys";

restoreTheme();
leaveFieldsOnEscape();
watchDropdowns();
followFragment();
if (!savedTrace) {
  followClasses();
  followTables();
  carryStopsOver();
  forgetFailuresOnReconnection();
  guardPendingEdits();
  void fetchOwnFiles();
  connect();
}
render(<App />, document.getElementById("app") ?? document.body);
