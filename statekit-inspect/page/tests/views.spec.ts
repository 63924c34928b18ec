import { expect } from "@playwright/test";
import { cell, force, MARKUP_ID, pause, saveTrace, stateShape, test } from "./session";

test("the Class view draws a subclass, finds a state, and says what runs there", async ({ page, session }) => {
  await session.open({});
  await expect(stateShape(page, "Weapon")).toHaveClass(/frame.*region/);
  await expect(stateShape(page, "Alive").locator(".count")).toHaveText(/^\d+$/);
  await expect(page.locator(".arrow text", { hasText: "when sees_player" })).toBeVisible();

  await page.keyboard.press("]");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Brute");
  await expect(stateShape(page, "Idle")).toHaveClass(/inherited/);
  await stateShape(page, "Combat").locator(".folder").click();
  await expect(stateShape(page, "Raging")).toHaveCount(0);

  await page.keyboard.press("/");
  await page.keyboard.type("ragi");
  await page.keyboard.press("Enter");
  await expect(stateShape(page, "Raging")).toHaveClass(/picked/);
  await expect(stateShape(page, "Idle")).toHaveClass(/faded/);
  await expect(page.getByRole("region", { name: "What runs here" })).toContainText(
    /take_hit.*Brute\.Raging.*Brute\.Combat/,
  );

  const camera = page.locator(".camera");
  const whole = (await camera.getAttribute("transform")) ?? "";
  await page.getByRole("button", { name: "Zoom in" }).click();
  await expect(camera).not.toHaveAttribute("transform", whole);
  await page.keyboard.press("f");
  await expect(camera).toHaveAttribute("transform", whole);
  await page.mouse.move(500, 400);
  await page.mouse.down();
  await page.mouse.move(560, 430, { steps: 3 });
  await page.mouse.up();
  await expect(camera).not.toHaveAttribute("transform", whole);
  await expect(stateShape(page, "Raging")).toHaveClass(/picked/);
});

test("the list of objects leads to why enemy 317 is stuck, and Back and reload keep the place", async ({
  page,
  session,
}) => {
  await session.open({ view: "objects" });
  const rows = page.getByRole("listbox", { name: "Objects" }).getByRole("option");
  await expect(rows.first()).toHaveAttribute("aria-setsize", "360");
  expect(await rows.count()).toBeLessThan(50);
  await page.keyboard.press("j");
  await page.keyboard.press("End");
  await expect(rows.last().locator(".id")).toHaveText("399");

  await page.getByLabel("State", { exact: true }).selectOption("Combat");
  await page.getByLabel("Least seconds").fill("100000");
  await expect(page.getByText("No object matches")).toBeVisible();
  await page.getByLabel("Least seconds").fill("0.5");
  await page.getByLabel("Find an id").fill("317");
  await expect(rows).toHaveText([/^317Chase/]);
  await rows.first().click();

  const why = page.getByRole("region", { name: "Why" });
  await expect(why.getByRole("heading")).toContainText("In Chase for");
  await expect(why.getByRole("listitem").filter({ hasText: "loses_player" })).toContainText("does not hold");
  await expect(stateShape(page, "Chase")).toHaveClass(/lit/);
  await expect(stateShape(page, "Drawn")).toHaveClass(/lit/);
  await expect(page.locator(".member").getByText("blows:")).toBeVisible();
  await expect(page.getByText("speed: 0.0")).toBeVisible();
  const reach = why.getByRole("listitem").filter({ hasText: "is_in_reach" });
  await reach.locator("summary").click();
  await expect(reach.getByText("self.distance(yard.player) < REACH")).toBeVisible();

  await page.reload();
  await expect(why).toContainText("In Chase for");
  await page.getByRole("link", { name: "It has entries of its own" }).click();
  await expect(cell(page, "sight of Chase").getByRole("textbox")).toHaveValue("500");
  await page.goBack();
  await page.goBack();
  await expect(page.getByLabel("Find an id")).toHaveValue("317");
});

test("the Object view forces a goto, steps a tick, and shows the code and what pauses the game", async ({
  page,
  session,
}) => {
  await session.open({ view: "object", id: "1" });
  await pause(page);
  await force(page, "Search");
  await expect(page.getByRole("alert")).toContainText("Default");

  await force(page, "Patrol");
  await expect(stateShape(page, "Patrol")).toHaveClass(/lit/);
  await expect(stateShape(page, "Patrol").locator(".flash")).toHaveCount(1);
  await expect(page.getByRole("region", { name: "Last moves" })).toContainText("forced from the inspector");

  const tick = async (): Promise<number> =>
    Number(/\d+/.exec((await page.locator(".clock").innerText()).replaceAll(",", "")));
  const before = await tick();
  await page.getByRole("button", { name: "Step", exact: true }).click();
  await expect.poll(tick).toBe(before + 1);
  await expect(page.locator(".wait .source").first()).toContainText("self.walk_to(");
  await expect(page.locator(".wait .location").first()).toHaveText(/enemies\.rs:\d+$/);

  await force(page, "Attack");
  await expect(page.getByRole("listitem").filter({ hasText: "after 0.8" })).toContainText("0.0 s of 0.8 s");
  await page.getByRole("button", { name: "Pause when it moves" }).click();
  await expect(page.getByRole("region", { name: "Stops" })).toContainText("Enemy 1 moves");
  await page.keyboard.press("p");
  await expect(page.getByRole("alert")).toContainText("Paused: Enemy 1 went from");
  await page.getByRole("button", { name: "Remove the stop" }).click();
  await expect(page.getByRole("region", { name: "Stops" })).toHaveCount(0);
});

test("the History view pauses on entry, groups a tick, and steps back with the graph lit", async ({
  page,
  session,
}) => {
  await session.open({ view: "history" });
  await page.getByLabel("Pause on entry to").selectOption("Patrol");
  await expect(page.getByRole("alert")).toContainText("to Patrol");
  await expect(stateShape(page, "Patrol")).toHaveClass(/lit/);
  await expect(page.locator(".arrow.taken")).toContainText("after");

  await page.keyboard.press("Escape");
  await session.open({ view: "object", id: "317" });
  for (const state of ["Idle", "Attack", "Dead"]) {
    await force(page, state);
    await expect(stateShape(page, state)).toHaveClass(/lit/);
  }
  await page.getByRole("link", { name: "Its whole history" }).click();
  const rows = page.getByRole("listbox", { name: "Transitions" }).getByRole("option");
  await expect(rows.first()).toContainText("Attack → Dead");
  await expect(rows.nth(1).locator(".opens-tick")).toHaveCount(0);
  await expect(page.locator(".state.lit .name")).toHaveText(["Dead"]);

  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".state.lit .name")).toHaveText(["Attack", "Drawn"]);
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("group", { name: "Picked transition" })).toContainText("Chase → Idle");
  await page.getByRole("slider", { name: "Timeline" }).click({ position: { x: 5, y: 10 } });
  await expect(page.locator(".state.lit .name")).toContainText(["Chase"]);
  await page.keyboard.press("l");
  await expect(rows.first()).toHaveAttribute("aria-selected", "true");
});

test("markup stays text in the page, and in a saved trace that opens with no game", async ({ page, session }) => {
  await session.open({ state: "Chase" });
  await expect(page.locator(".details")).toContainText("until it is <i>in reach</i>");
  await session.open({ view: "table", table: "Enemy" });
  await expect(page.getByRole("button", { name: "barks of Combat" })).toContainText("<b>Get them!</b>");

  await session.open({ view: "objects", class: "Door" });
  await page.getByRole("option").filter({ hasText: MARKUP_ID }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Door ${MARKUP_ID}`);
  await force(page, "Opened");
  await page.getByRole("link", { name: "Its whole history" }).click();
  await expect(page.getByRole("group", { name: "Picked transition" })).toContainText(MARKUP_ID);
  await expect(page.locator("img")).toHaveCount(0);

  await page.getByRole("link", { name: "All", exact: true }).click();
  await page.getByLabel("Filter").fill("door");
  await expect(page.getByText("The record begins")).toBeVisible();
  await expect(page.getByRole("listbox").getByRole("option")).toHaveCount(1);
  const file = await saveTrace(page, session);

  await page.goto("about:blank");
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(file);
  await expect(page.getByText("Saved trace")).toBeVisible();
  await page.getByLabel("Filter").fill("onerror");
  await expect(page.getByRole("listbox").getByRole("option")).toContainText([`${MARKUP_ID}Stuck → Opened`]);
  await expect(stateShape(page, "Opened")).toHaveClass(/lit/);
  await expect(page.locator("img")).toHaveCount(0);

  await page.getByRole("link", { name: "Class", exact: true }).click();
  await page.getByRole("navigation", { name: "Classes" }).getByRole("link", { name: "Enemy" }).click();
  await stateShape(page, "Chase").click();
  await expect(page.locator(".details")).toContainText("<i>in reach</i>");
  expect(requests).toEqual([file]);
});

test("the theme follows the system until it is switched, and the shortcuts are listed", async ({ page, session }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await session.open({});
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(27, 30, 38)");
  await page.keyboard.press("t");
  await page.reload();
  await expect(page.getByRole("link", { name: "History" })).toBeVisible();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");

  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("pause or resume");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.keyboard.press("4");
  await expect(page.getByRole("link", { name: "History" })).toHaveAttribute("aria-current", "true");
});
