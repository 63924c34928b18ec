import type { Measure } from "../layout/diagram";
import { layOut, type Picture } from "../layout/layout";
import type { Chart } from "../model/chart";

const pictures = new WeakMap<Chart, { folded: ReadonlySet<string>; picture: Picture }>();

/** The sizes and weights are those of `graph.css`. */
function textMeasure(): Measure {
  const context = document.createElement("canvas").getContext("2d");
  if (!context) throw new Error("This browser cannot measure text.");
  const family = getComputedStyle(document.body).fontFamily;
  return (text, style) => {
    context.font = `${style === "title" ? "600 14px" : "12px"} ${family}`;
    return Math.ceil(context.measureText(text).width);
  };
}

/** Lays a class out, once for all views. */
export function pictureOf(chart: Chart, folded: ReadonlySet<string>): Picture {
  const last = pictures.get(chart);
  const picture = last?.folded === folded ? last.picture : layOut(chart, folded, textMeasure());
  pictures.set(chart, { folded, picture });
  return picture;
}
