// Makes one HTML file of a history. It needs no game, so that what led up to a crash can be saved.

import { signal } from "@preact/signals";
import type { Trace } from "../protocol/history";

const RETRY_MS = 2000;

/** The page's script, its style and their licences. */
export const ownFiles = signal<string[] | undefined>(undefined);

export async function fetchOwnFiles(): Promise<void> {
  try {
    const paths = ["/page.js", "/page.css", "/LICENSES.txt"];
    ownFiles.value = await Promise.all(paths.map(async (path) => (await fetch(path)).text()));
  } catch {
    setTimeout(() => void fetchOwnFiles(), RETRY_MS);
  }
}

/** The end tag is put together here, since this script itself stands inside such an element. */
function element(name: string, attributes: string, text: string): string {
  return [`<${name} ${attributes}>${text}<`, `/${name}>`].join("");
}

/** Inside a script element, only `<` can start anything but text. */
function data(id: string, value: unknown): string {
  return element("script", `type="application/json" id="${id}"`, JSON.stringify(value).replaceAll("<", "\\u003c"));
}

/** Only what bears its random nonce may run in it. */
export function traceFile(trace: Trace, [script = "", style = "", licenses]: string[]): string {
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; img-src data:; base-uri 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>statekit trace</title>
<link rel="icon" href="data:,">
${element("style", `nonce="${nonce}"`, style)}
</head>
<body>
<div id="app"></div>
${data("trace", trace)}
${data("licenses", licenses)}
${element("script", `nonce="${nonce}"`, script)}
</body>
</html>
`;
}
