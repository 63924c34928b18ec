// Builds the four files that the game serves, into `../assets` or the folder that is given.

import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import manifest from "../package.json";

/** dagre's own bundle holds graphlib. */
const LIBRARIES = [...Object.keys(manifest.dependencies), "@preact/signals-core", "@dagrejs/graphlib"].sort();

async function licence(library: string): Promise<string> {
  const text = await readFile(join("node_modules", library, "LICENSE"), "utf8");
  return `${library}\n${"=".repeat(library.length)}\n\n${text.trim()}\n`;
}

const folder = process.argv[2] ?? "../assets";
await mkdir(folder, { recursive: true });

const { outputFiles } = await build({
  entryPoints: [
    { in: "src/main.tsx", out: "page" },
    { in: "src/styles/page.css", out: "page" },
  ],
  outdir: folder,
  bundle: true,
  minify: true,
  format: "iife",
  target: ["chrome120", "firefox121", "safari17.5"],
  legalComments: "none",
  banner: {
    js: `/* Holds ${LIBRARIES.join(", ")}, each under the MIT licence. See LICENSES.txt in statekit-inspect. */`,
  },
  write: false,
});

for (const { path, text } of outputFiles) {
  if (/<\/(script|style)|<!--/i.test(text)) throw new Error(`${path} could not stand inline in a saved trace`);
  await writeFile(path, text);
}

await copyFile("src/index.html", join(folder, "index.html"));
const licences = await Promise.all(LIBRARIES.map(licence));
await writeFile(join(folder, "LICENSES.txt"), ["page.js holds these libraries.\n", ...licences].join("\n"));
