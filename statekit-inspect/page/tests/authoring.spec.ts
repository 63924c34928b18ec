// A designer draws new states and rules, and the running game follows.

import { expect, type Page } from "@playwright/test";
import { cell, enter, force, stateShape, test } from "./session";

async function drag(page: Page, from: string, to: string): Promise<void> {
  await stateShape(page, from).locator(".grip").hover();
  await page.mouse.down();
  await stateShape(page, to).locator(".grip").hover();
  await expect(page.locator(".link-drag")).toBeAttached();
  await page.mouse.up();
}

async function addState(page: Page, name: string, base: string): Promise<void> {
  await page.getByRole("button", { name: "New state" }).click();
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Extends").selectOption(base);
  await page.getByRole("button", { name: "Add the state" }).click();
}

test("a state and a rule are drawn in the graph, renamed, undone and saved", async ({ page, session }) => {
  const original = await session.readTable();
  await session.open({ class: "Door" });
  await addState(page, "Opened", "Stuck");
  await expect(page.getByRole("alert")).toContainText("There is a state Opened already");
  await page.getByLabel("Name", { exact: true }).fill("Ajar");
  await page.getByLabel("Extends").selectOption("Opened");
  await page.getByRole("button", { name: "Add the state" }).click();
  await expect(stateShape(page, "Ajar")).toHaveClass(/authored/);
  await expect(stateShape(page, "Stuck")).not.toHaveClass(/authored/);

  await drag(page, "Stuck", "Ajar");
  await expect(page.getByRole("button", { name: "Replace that rule" })).toBeVisible();
  await page.getByRole("button", { name: "Add a test" }).click();
  await page.getByRole("textbox", { name: "rule test 1" }).fill("key");
  await page.getByRole("button", { name: "Add the rule" }).click();
  await session.expectPrinted("door cellar is Ajar");
  await expect(page.locator(".arrow.rule")).toHaveCount(2);
  await expect(stateShape(page, "Ajar").locator(".count")).toHaveText("4");

  await page.getByRole("button", { name: "Rename Ajar…" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Half open");
  await page.keyboard.press("Enter");
  await expect(stateShape(page, "Half open").locator(".count")).toHaveText("4");
  await page.getByRole("button", { name: "Save" }).click();
  const rule = '    { if = [{ has = "key" }], to = "Half open" },\n';
  const entry = '\n[Door."Half open"]\nextends = "Opened"\nalias = "Ajar"\n';
  const saved = original.replace(/(?= {4}.*Not with my fingers)/, rule).replace(/(?<=The way back down."\n)/, entry);
  await expect.poll(() => session.readTable()).toBe(saved);

  await session.open({ view: "object", class: "Door", id: "cellar" });
  await expect(page.getByRole("region", { name: "Why" }).getByRole("heading")).toContainText("In Half open for");
  await expect(stateShape(page, "Half open")).toHaveClass(/lit/);
  await force(page, "Forced");
  await expect(stateShape(page, "Forced")).toHaveClass(/lit/);
  await force(page, "Half open");
  await expect(page.locator(".recent").first()).toContainText(/Half open.*forced/);

  await session.open({ class: "Door" });
  for (let step = 0; step < 3; step++) await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.locator(".state.authored")).toHaveCount(0);
  await page.keyboard.press("Control+s");
  await expect.poll(() => session.readTable()).toBe(original);
});

test("rules are edited with the game's own words, and a removed state leaves none that names it", async ({
  page,
  session,
}) => {
  await session.open({ view: "table", table: "Door" });
  await addState(page, "Jammed", "Stuck");
  await enter(cell(page, "colour of Jammed"), "red");
  await page.getByRole("button", { name: "on.kick of Stuck" }).click();
  await page.getByRole("button", { name: "Add a rule" }).click();
  await page.getByLabel("rule 1 target").selectOption("Jammed");
  await page.getByRole("button", { name: "Add an effect" }).click();
  await expect(page.getByLabel("rule 1 effect 1 kind").getByRole("option")).toHaveText([
    "say",
    "give",
    "spend",
    "pass",
  ]);
  await page.getByRole("textbox", { name: "rule 1 effect 1" }).fill("Ouch.");
  await page.getByRole("button", { name: "Add an effect" }).click();
  await page.getByLabel("rule 1 effect 2 kind").selectOption("pass");

  await page.getByRole("button", { name: "Add a rule" }).click();
  await page.getByRole("textbox", { name: "rule 1 test 1" }).fill("boots");
  await page.getByLabel("rule 1 test 1 kind").selectOption("lacks");
  await page.getByRole("button", { name: "Move rule 2 up" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("never reached");
  await page.getByRole("button", { name: "Move rule 2 up" }).click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByRole("button", { name: "Close" }).click();
  await expect(cell(page, "on.kick of Jammed")).toContainText(/→ Jammed.*from Stuck/);

  await page.keyboard.press("Control+s");
  const kick = (to: string): string =>
    `on.kick = [{ if = [{ lacks = "boots" }] }, { to = "${to}", do = [{ say = "Ouch." }, "pass"] }]\n`;
  await expect.poll(() => session.readTable()).toContain(kick("Jammed"));

  await page.getByRole("button", { name: "Remove Jammed…" }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(cell(page, "colour of Jammed")).toHaveCount(0);
  await page.getByRole("button", { name: "Save" }).click();
  await expect.poll(() => session.readTable()).toContain(kick("Stuck"));
  expect(await session.readTable()).not.toMatch(/Jammed|"red"/);
});
