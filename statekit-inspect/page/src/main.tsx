import { render } from "preact";
import { followClasses } from "./game/charts";
import { connect } from "./game/connection";
import { followFragment } from "./game/route";
import { followTables } from "./game/tables";
import { savedTrace } from "./game/trace";
import { App } from "./shell/App";
import { restoreTheme } from "./shell/theme";

restoreTheme();
followFragment();
if (!savedTrace) {
  followClasses();
  followTables();
  connect();
}
render(<App />, document.getElementById("app") ?? document.body);
