import { render } from "preact";
import { followClasses } from "./game/charts";
import { carryStopsOver } from "./game/commands";
import { connect } from "./game/connection";
import { followFragment } from "./game/route";
import { followTables } from "./game/tables";
import { savedTrace } from "./game/trace";
import { App } from "./shell/App";
import { restoreTheme } from "./shell/theme";
import { leaveFieldsOnEscape } from "./ui/useKeys";

restoreTheme();
leaveFieldsOnEscape();
followFragment();
if (!savedTrace) {
  followClasses();
  followTables();
  carryStopsOver();
  connect();
}
render(<App />, document.getElementById("app") ?? document.body);
