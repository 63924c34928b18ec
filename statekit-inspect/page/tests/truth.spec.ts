// The page claims nothing that is not so.

import { expect } from "@playwright/test";
import { cell, enter, force, gameStatus, pause, saveTrace, stateShape, test } from "./session";

test("a filter finds what has long left the list, and that is saved as a trace after the game has died", async ({
  page,
  session,
}) => {
  await session.withOutage(async () => {
    await session.start([session.tablePath, "--enemies", "1900"]);
    await session.open({ view: "object", id: "317" });
  });
  await force(page, "Dead");
  await expect(page.getByRole("region", { name: "Last moves" })).toContainText("forced");
  const newest = async (): Promise<string[]> =>
    (await session.call("history", { find: "", limit: 1000 })).transitions.map(({ cause }) => cause);
  await expect.poll(newest, { timeout: 40_000 }).not.toContain("inspector");

  await session.open({ view: "history" });
  await expect(page.getByText(/These are the newest 1,000 of .* The record begins/)).toBeVisible();
  await page.getByLabel("Filter").fill("forced");
  const rows = page.getByRole("listbox", { name: "Transitions" }).getByRole("option");
  await expect(rows).toHaveText([/317.*Dead.*forced/]);

  let trace = "";
  await session.withOutage(async () => {
    await expect(page.getByText("The game is gone.")).toBeVisible();
    trace = await saveTrace(page, session);
    await session.restart({ token: new URLSearchParams(session.game.url.hash.slice(1)).get("token") ?? "" });
  });
  await page.goto(trace);
  await expect(rows).toHaveText([/317.*Dead.*forced/]);
  await expect(page.getByText("only transitions that match “forced”")).toBeVisible();
});

test("a state of a region that comes with its host is stopped on, named, lit and timed", async ({ page, session }) => {
  await session.open({ view: "object", id: "317" });
  await pause(page);
  await force(page, "Dead");
  await expect(stateShape(page, "Dead")).toHaveClass(/lit/);
  await session.open({ view: "history", id: "317", scope: "object" });
  await page.getByLabel("Pause on entry to").selectOption("Sheathed");
  await expect(page.getByRole("region", { name: "Stops" })).toBeVisible();
  await session.call("goto", { class: "Enemy", id: "317", state: "Idle" });
  await expect(page.getByRole("alert")).toContainText("went from Dead to Idle and Sheathed");
  await expect(page.getByRole("listbox").getByRole("option").first()).toContainText("Dead → IdleSheathed");
  await expect(page.locator(".state.lit .name")).toHaveText(["Idle", "Sheathed"]);

  await session.call("goto", { class: "Enemy", id: "317", state: "Chase" });
  await page.getByRole("button", { name: "Resume" }).click();
  await session.open({ view: "objects", in: "Drawn", for: "1", find: "317" });
  const rows = page.getByRole("listbox").getByRole("option");
  await expect(rows).toHaveCount(1);
  await pause(page);
  await session.call("goto", { class: "Enemy", id: "317", state: "Attack" });
  await expect(rows).toHaveText([/^317AttackDrawn/]);
  await page.getByLabel("State", { exact: true }).selectOption("Attack");
  await expect(page.getByText("No object matches")).toBeVisible();
});

test("subclasses are found, stopped on and counted as themselves", async ({ page, session }) => {
  await session.open({ view: "history" });
  await pause(page);
  await page.getByLabel("Pause on entry to").selectOption("Dead");
  await expect(page.getByRole("region", { name: "Stops" })).toBeVisible();
  await session.call("goto", { class: "Brute", id: "120", state: "Dead" });
  await expect(page.getByRole("group", { name: "Picked transition" })).toContainText("Brute 120");

  await session.open({ view: "objects", find: "120" });
  await page.getByRole("listbox").getByRole("option").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Brute 120");
  await session.open({ view: "object", class: "Enemy", id: "130" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Brute 130");

  await session.call("goto", { class: "Brute", id: "120", state: "Raging" });
  await session.call("goto", { class: "Brute", id: "130", state: "Chase" });
  await session.open({ view: "objects", class: "Brute" });
  await expect(page.locator(".census button", { hasText: "Raging" })).toBeAttached();
  const part = page.locator(".census button", { hasText: "Chase" });
  await part.click();
  const chasing = /\d+/.exec(await part.innerText())?.[0] ?? "";
  await expect(page.locator(".toolbar").getByRole("status")).toHaveText(`${chasing} of 40 objects`);
  await expect(page.getByRole("listbox")).not.toContainText("Raging");
});

test("a game that stands at a breakpoint is not running, and never does what it did not answer", async ({
  page,
  session,
}) => {
  await session.open({ view: "object", class: "Door", id: "front" });
  await page.getByLabel("State to force").selectOption("Opened");
  const tables = await page.context().newPage();
  await tables.goto(`${session.game.url.href}&view=table&table=Door`);
  await cell(tables, "colour of *").waitFor();

  session.game.freeze(true);
  await Promise.all([
    page.getByRole("button", { name: "Force goto" }).click(),
    enter(cell(tables, "colour of *"), "teal"),
  ]);
  await expect(gameStatus(page)).toHaveText("Not answering", { timeout: 6000 });
  await expect(page.getByText("The game did not answer.")).toBeVisible();
  await expect(cell(tables, "colour of *")).toContainText("not applied");
  session.game.freeze(false);

  await expect(gameStatus(page)).toHaveText("Running");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect((await session.call("object", { class: "Door", id: "front" })).members[0]?.state).toBe("Stuck");
  expect((await session.call("table", { table: "Door" })).unsaved).toBe(0);
  await tables.close();
});

test("the Class view lists as ways out only what the state can take", async ({ page, session }) => {
  const out = page.getByRole("region", { name: "Ways out" });
  const not = page.getByRole("region", { name: "Not taken here" });
  await session.open({ state: "Dead" });
  await expect(out.locator(".fact")).toHaveText([/^after 6.0/]);
  await expect(not.locator(".fact")).toHaveText([/is_dead.*already in Dead/, /take_hit.*Enemy.Dead ignores it/]);
  await session.open({ state: "Attack" });
  await expect(not).toContainText(/loses_player.*uninterruptible/);
  await session.open({ class: "Brute", state: "Chase" });
  await expect(out).toContainText(/take_hit.*Raging/);
  await expect(not).toContainText(/take_hit.*Brute.Combat overrides it/);
});

test("the Object view shows an awaited event and why a candidate is skipped, and a refusal goes with its cause", async ({
  page,
  session,
}) => {
  await session.open({ view: "object", id: "317" });
  await pause(page);
  await force(page, "Search");
  await expect(page.getByRole("alert").locator("code").first()).toHaveText("Search");
  await page.getByLabel("State to force").selectOption("Attack");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByRole("button", { name: "Force goto" }).dblclick();
  await expect(page.getByRole("listitem").filter({ hasText: "is_dead" })).toContainText("Attack is uninterruptible");

  await force(page, "Startled");
  await expect(page.locator(".recent .chip")).toContainText(["Chase", "Startled", "Attack"]);
  await expect(page.locator(".recent", { hasText: "Attack" })).toHaveCount(1);

  const idle = await session.call("objects", { class: "Enemy", state: "Calm", offset: 0, limit: 1 });
  await session.open({ view: "object", id: idle.rows[0]?.id ?? "" });
  await expect(page.getByRole("heading", { level: 1 })).not.toContainText("317");
  await force(page, "Idle");
  await expect(page.getByRole("region", { name: "Last moves" })).toContainText("forced");
  await page.getByRole("button", { name: "Step", exact: true }).click();
  await expect(page.locator(".wait")).toContainText("Waits for the event hear_whistle, which has not come yet");
});
