import type { Measure } from "../layout/diagram";
import { layOut, type Picture } from "../layout/layout";
import type { Chart } from "../model/chart";

const pictures = new WeakMap<Chart, Picture>();

/** The sizes and weights are those of `graph.css`. */
function textMeasure(): Measure {
  const context = document.createElement("canvas").getContext("2d");
  if (!context) throw new Error("This browser cannot measure text.");
  const family = getComputedStyle(document.body).fontFamily;
  return (text, style) => {
    context.font = `${style === "title" ? "600 14px" : "11.5px"} ${family}`;
    return Math.ceil(context.measureText(text).width);
  };
}

/** Lays a class out, once. */
export function pictureOf(chart: Chart): Picture {
  const picture = pictures.get(chart) ?? layOut(chart, textMeasure());
  pictures.set(chart, picture);
  return picture;
}
