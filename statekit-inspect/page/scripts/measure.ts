// Times the layout of a large class, and the page's answer to a click at 100,000 objects.
// It needs `cargo build --release --example inspect`.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Browser, type Locator, type Page } from "@playwright/test";
import type { ClassInfo } from "../src/protocol/classes";
import { CHROMIUM } from "../tests/browser";
import { Game } from "../tests/game";
import { generatedClass } from "../tests/generated";

const LAYOUT_ROUNDS = 5;
const CLICK_ROUNDS = 15;

const times = new Map<string, number[]>();

/** Notes the time from a real click until the frame after the one in which `answer` first matches. */
async function timeClick(name: string, target: Locator, answer: string): Promise<void> {
  const stopwatch = await target.page().evaluateHandle(
    (selector) => ({
      elapsed: (async () => {
        const click = await new Promise<Event>((resolve) =>
          addEventListener("click", resolve, { once: true, capture: true }),
        );
        while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        return performance.now() - click.timeStamp;
      })(),
    }),
    answer,
  );
  await target.click();
  times.set(name, [...(times.get(name) ?? []), await stopwatch.evaluate(({ elapsed }) => elapsed)]);
}

function tab(page: Page, name: string): Locator {
  return page.getByRole("navigation", { name: "Views" }).getByRole("link", { name, exact: true });
}

/** Shows the generated class in place of each of the game's, in a new page each time, so that no code is warm. */
async function timeLayout(browser: Browser, game: Game, name: string, info: ClassInfo): Promise<void> {
  for (let round = 0; round < LAYOUT_ROUNDS; round++) {
    const page = await browser.newPage();
    await page.route("**/api/class", (route) => route.fulfill({ json: { ok: info } }));
    await page.goto(`${game.url.href}&view=table`);
    await page.locator(".grid").waitFor();
    await timeClick(`${name}: open`, tab(page, "Class"), ".state");
    const unfold = page.getByRole("button", { name: "Unfold all" });
    if (await unfold.isVisible()) await timeClick(`${name}: unfold all`, unfold, "[aria-label='Fold all']");
    await page.close();
  }
}

async function timeClicks(browser: Browser, game: Game): Promise<void> {
  const page = await browser.newPage();
  await page.goto(game.url.href);
  await page.locator(".count").first().waitFor();
  for (let round = 0; round < CLICK_ROUNDS; round++) {
    await timeClick("pick a state", page.locator("[data-state=Patrol]"), ".blocks");
    await timeClick("list the objects", tab(page, "Objects"), ".object-row .id");
    await timeClick("open an object", page.getByRole("listbox").getByRole("option").nth(round), ".why");
    await timeClick("open the history", tab(page, "History"), ".transition-row .id");
    await timeClick("pause", page.getByRole("button", { name: "Pause", exact: true }), "[aria-label=Resume]");
    await timeClick("resume", page.getByRole("button", { name: "Resume" }), "[aria-label=Pause]");
    await tab(page, "Class").click();
    await page.locator(".state").first().waitFor();
    await page.keyboard.press("Escape");
  }
  await page.close();
}

async function withGame(enemies: number, work: (game: Game) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "statekit-page-"));
  const game = await Game.start("release", folder, ["--enemies", String(enemies)]);
  try {
    await work(game);
  } finally {
    await game.stop();
    await rm(folder, { recursive: true });
  }
}

const browser = await chromium.launch(CHROMIUM);
await withGame(10, async (game) => {
  await timeLayout(browser, game, "200 states in families", generatedClass(1, 200, 8));
  await timeLayout(browser, game, "200 states, flat", generatedClass(1, 200));
});
await withGame(100_000, (game) => timeClicks(browser, game));
await browser.close();

const rows = [...times].map(([name, all]) => {
  const sorted = all.map(Math.round).sort((a, b) => a - b);
  return [name, { "least ms": sorted[0], "median ms": sorted[sorted.length >> 1], "most ms": sorted.at(-1) }] as const;
});
console.table(Object.fromEntries(rows));
