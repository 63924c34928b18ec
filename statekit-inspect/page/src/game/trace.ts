import type { Trace } from "../protocol/history";

const element = document.getElementById("trace");

/** What a saved trace holds, or `null` on a page that a game serves. */
export const savedTrace = element && (JSON.parse(element.textContent) as Trace);
