import { readFile, rm, writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import type { Reply, Status } from "../src/protocol/calls";
import type { Table } from "../src/protocol/tables";
import { cell, enter, MARKUP_ID, test, untilTaken } from "./session";

const DOORS = { view: "table", table: "Door" };

test("the game sees an edit at once, and saving changes that value alone", async ({ page, session }) => {
  const original = await session.readTable();
  await session.open(DOORS);
  await expect(cell(page, "colour of Stuck")).toContainText("from *");
  await enter(cell(page, "colour of *"), "teal");
  await session.expectPrinted("door cellar is now teal");
  await expect(cell(page, "colour of Forced").getByRole("textbox")).toHaveValue("teal");

  await page.keyboard.press("Control+z");
  await expect(cell(page, "colour of *").getByRole("textbox")).toHaveValue("brown");
  await page.keyboard.press("Control+Shift+z");
  await expect(page.getByText("1 unsaved edit")).toBeVisible();
  expect(await session.readTable()).toBe(original);

  // Saving takes what is still being typed.
  await cell(page, "on_look of Opened").getByRole("textbox").fill("Wide open.");
  await expect(page.getByText("2 unsaved edits")).toBeVisible();
  await page.keyboard.press("Control+s");
  const saved = original.replace('"brown"', '"teal"').replace("Nothing in my way.", "Wide open.");
  await expect.poll(() => session.readTable()).toBe(saved);
  await expect(page.getByText("No unsaved edits")).toBeVisible();
});

test("an object gets a sheet of its own, and a reset inherits again", async ({ page, session }) => {
  await session.open(DOORS);
  await page.getByLabel("Add a sheet").fill(MARKUP_ID);
  await page.keyboard.press("Enter");
  await expect(cell(page, "colour of Stuck")).toContainText("from *");
  await enter(cell(page, "colour of Stuck"), "</td><script>alert(2)</script>");
  await session.expectPrinted(`door ${MARKUP_ID} is now </td><script>alert(2)</script>`);
  await expect(page.getByRole("navigation", { name: "Sheets" })).toContainText(`@${MARKUP_ID}`);
  expect(session.game.lines.filter((line) => line.includes("<script>"))).toHaveLength(1);

  await cell(page, "colour of Stuck").getByRole("button", { name: "reset" }).click();
  await expect(cell(page, "colour of Stuck").getByRole("textbox")).toHaveValue("brown");

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Schema" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toContain('"on_look_again"');
});

test("each type has its control, and a bad value stays beside its message", async ({ page, session }) => {
  await session.open({ view: "table", table: "Enemy" });
  const speed = cell(page, "speed of Chase");
  await enter(speed, "fast");
  await expect(speed.getByRole("alert")).toContainText("Type a number");
  await expect(speed.getByRole("textbox")).toHaveValue("fast");
  await enter(speed, "5.5");
  await page.keyboard.press("Alt+ArrowUp");
  await expect(speed.getByRole("textbox")).toHaveValue("5.6");

  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await expect(cell(page, "hostile of Chase").getByRole("switch")).not.toBeChecked();
  await cell(page, "gait of Chase").getByRole("combobox").selectOption("Sneak");
  await page.getByLabel("Picker for tint of Chase").fill("#123456");

  await page.getByRole("button", { name: "barks of Chase" }).click();
  await page.getByRole("button", { name: "Add an item" }).click();
  await page.getByLabel("barks of Chase 3").fill("Halt!");
  await page.getByRole("button", { name: "Move item 3 up" }).click();
  await untilTaken(page, () => page.getByRole("button", { name: "Remove item 1" }).click());
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "sound of Chase" }).click();
  await page.getByLabel("Slider for sound of Chase volume").fill("0.25");
  await page.keyboard.press("Escape");

  // Only the table's loader knows that every state needs a speed.
  await cell(page, "speed of *").getByRole("textbox").press("Control+i");
  await expect(cell(page, "speed of *").getByRole("alert")).toContainText("missing field speed");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("No unsaved edits")).toBeVisible();
  const saved = await readFile(await page.locator(".toolbar code").innerText(), "utf8");
  const chase = saved.slice(saved.indexOf("[Chase]"), saved.indexOf("[Search]"));
  const values = [
    "speed = 5.6",
    "hostile = false",
    'gait = "Sneak"',
    'tint = "#123456"',
    '["Halt!", "<b>Get them!</b>"]',
    "volume = 0.25",
  ];
  for (const value of values) expect(chase).toContain(value);
});

test("a conflict on disk refuses the save and loses neither side", async ({ page, session }) => {
  await session.open(DOORS);
  await untilTaken(page, () => enter(cell(page, "colour of Stuck"), "red"));
  await expect(page.getByText("1 unsaved edit")).toBeVisible();
  await session.rewriteTable("Nothing in my way.", "Wide open.");
  const theirs = await session.readTable();
  await expect(page.getByText("The file has changed on disk under your unsaved edits.")).toBeVisible();

  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Cannot save")).toBeVisible();
  expect(await session.readTable()).toBe(theirs);

  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByText("No unsaved edits")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByRole("button", { name: "Redo" }).click();
  await page.getByRole("button", { name: "Merge…" }).click();
  await page.getByRole("button", { name: "Merge", exact: true }).click();
  await expect(cell(page, "on_look of Opened").getByRole("textbox")).toHaveValue("Wide open.");
  await page.getByRole("button", { name: "Save" }).click();
  await expect.poll(() => session.readTable()).toContain('colour = "red"');
  expect(await session.readTable()).toContain("Wide open.");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await untilTaken(page, () => enter(cell(page, "colour of Stuck"), "pink"));
  await page.getByRole("button", { name: "Discard…" }).click();
  await expect(page.getByRole("dialog")).toContainText('Stuck.colour = "pink"');
  await page.getByRole("button", { name: "Discard", exact: true }).click();
  await expect(cell(page, "colour of Stuck").getByRole("textbox")).toHaveValue("red");
});

test("a merge shows a cell that both sides changed, and can keep the items of both", async ({ page, session }) => {
  await session.open({ view: "table", table: "Enemy" });
  const path = await page.locator(".toolbar code").innerText();
  const original = await readFile(path, "utf8");
  const barks = (...lines: string[]): string =>
    original
      .replace('["Hm.", "Quiet tonight."]', `[\n${lines.map((line) => `  ${line}\n`).join("")}]`)
      .replaceAll("\n", "\r\n");
  const [hum, quiet, added] = ['"Hm.", # short', '"Quiet tonight.", # long', '"Who goes there?", # new'];
  await writeFile(path, barks(hum, quiet, '"Brr.",'));
  await expect(page.getByRole("button", { name: "barks of Patrol" })).toContainText("Brr.");
  await page.getByRole("button", { name: "barks of Patrol" }).click();
  await page.getByRole("button", { name: "Remove item 3" }).click();
  await page.getByRole("button", { name: "Move item 2 up" }).click();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Save" }).click();
  await expect.poll(() => readFile(path, "utf8")).toBe(barks(quiet, hum));

  await page.getByRole("button", { name: "barks of Patrol" }).click();
  await untilTaken(page, () => page.getByRole("button", { name: "Remove item 1" }).click());
  await page.keyboard.press("Escape");
  await expect(page.getByText("1 unsaved edit")).toBeVisible();
  await writeFile(path, barks(quiet, hum, added));
  await page.getByRole("button", { name: "Merge…" }).click();
  const merge = page.getByRole("button", { name: "Merge", exact: true });
  await expect(merge).toBeDisabled();
  await expect(page.getByRole("radio", { name: /The file’s.*Who goes there/ })).toBeVisible();
  await page.getByRole("radio", { name: "Both" }).check();
  await merge.click();
  await page.getByRole("button", { name: "Save" }).click();
  await expect.poll(() => readFile(path, "utf8")).toBe(barks(hum, added));
});

test("an entry that is written as a list keeps its other values", async ({ page, session }) => {
  await session.open({ view: "table", table: "Enemy" });
  const path = await page.locator(".toolbar code").innerText();
  const entry = `Dead = [0.5, 7.0, false, 'Walk', '#000000', [], { name = 'none', volume = 0.0 }]\n`;
  const text = entry + (await readFile(path, "utf8"));
  await writeFile(path, text);
  await expect(cell(page, "sight of Dead").getByRole("textbox")).toHaveValue("7");
  await enter(cell(page, "sight of Dead"), "8");
  await page.keyboard.press("Control+s");
  await expect.poll(() => readFile(path, "utf8")).toBe(text.replace("7.0", "8.0"));
});

test("an optional value is cleared, and ids, colours and ranges are checked", async ({ page, session }) => {
  const original = await session.readTable();
  await session.open(DOORS);
  await expect(page.getByText("throwaway copy")).toHaveCount(0);
  await enter(cell(page, "on_enter of Forced"), "");
  await expect(cell(page, "on_enter of Forced")).toHaveClass(/edited/);
  await page.keyboard.press("Control+z");
  await page.getByRole("button", { name: "Set on_enter of Forced to none" }).click();
  await page.keyboard.press("Control+s");
  await expect.poll(() => session.readTable()).toBe(original.replace(/on_enter = "The frame.*\n/, ""));

  await page.getByLabel("Add a sheet").pressSequentially("cel");
  await expect(page.locator("datalist:has(> :only-child) option")).toHaveAttribute("value", "cellar");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("No Door in the game has the id cel now");
  await page.getByRole("link", { name: "@hatch" }).click();
  await expect(page.getByRole("alert")).toHaveCount(0);

  await session.open({ view: "table", table: "Enemy" });
  await expect(page.getByText("This is a throwaway copy")).toBeVisible();
  await enter(cell(page, "tint of Search"), "#12345");
  await expect(cell(page, "tint of Search").getByRole("alert")).toContainText("is no colour");
  const speed = cell(page, "speed of Search");
  await enter(speed, "-1");
  await expect(speed.getByRole("alert")).toContainText("The least is 0");
  await speed.getByRole("button", { name: "reset" }).click();
  await expect(speed.getByRole("textbox")).toHaveValue("1");
  await expect(speed.getByRole("alert")).toHaveCount(0);
});

test("a change in a text editor is picked up, and a broken or vanished file keeps the old table", async ({
  page,
  session,
}) => {
  await session.open(DOORS);
  const colour = cell(page, "colour of *").getByRole("textbox");
  await session.rewriteTable('"brown"', '"olive"');
  await expect(colour).toHaveValue("olive");
  const good = await session.readTable();

  await session.rewriteTable("[Door.Stuck]", "[Door.Stuk]");
  await expect(page.getByRole("alert")).toContainText("did you mean Stuck?");
  await expect(page.getByRole("alert").locator("code", { hasText: /^Stuk$/ })).toBeVisible();
  await rm(session.tablePath);
  await expect(page.getByRole("alert")).toContainText("The file is gone");
  await expect(colour).toHaveValue("olive");
  await writeFile(session.tablePath, good);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a tool with tables alone opens on them, and a read-only table says why", async ({ page, session }) => {
  // The example is neither, so its answers are changed on their way to the page.
  const amend = async <T>(call: string, change: Partial<T>): Promise<void> => {
    await page.route(`**/api/${call}`, async (route) => {
      const { ok } = (await (await route.fetch()).json()) as Extract<Reply<T>, { ok: T }>;
      await route.fulfill({ json: { ok: { ...ok, ...change } } });
    });
  };
  await amend<Status>("status", { classes: [] });
  await amend<Table>("table", { readOnly: "This format cannot be edited safely." });
  await session.open({});
  await expect(page.getByRole("navigation", { name: "Views" }).getByRole("link")).toHaveText(["Table"]);
  await expect(page.getByRole("button", { name: "Pause" })).toHaveCount(0);
  await expect(page.getByText("This format cannot be edited safely.")).toBeVisible();
  await expect(cell(page, "colour of *").getByRole("textbox")).toBeDisabled();
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("text that is being typed does not overwrite what the file gains meanwhile", async ({ page, session }) => {
  await session.open({ view: "table", table: "Door" });
  const colour = cell(page, "colour of *");
  await colour.getByRole("textbox").fill("teal");
  await session.rewriteTable('"brown"', '"ochre"');
  await page.keyboard.press("Control+s");
  await expect(colour.getByRole("alert")).toContainText(/changed meanwhile, to .?ochre/);
  await expect(page.getByText("1 unsaved edit", { exact: true })).toBeVisible();
  expect(await session.readTable()).toContain('"ochre"');

  await page.getByRole("button", { name: "Replace that with mine" }).click();
  await session.expectPrinted("door cellar is now teal");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("text that is being typed stays in its rule when the file's rules move", async ({ page, session }) => {
  await session.open({ view: "table", table: "Door" });
  await page.getByRole("button", { name: "on.use of Stuck" }).click();
  const typed = page.getByRole("dialog").getByRole("textbox").last();
  await typed.fill("Go away.");
  const rules = await page.getByRole("dialog").getByRole("group", { name: /^rule/ }).count();

  const original = await session.readTable();
  const changed = original.replace(/(?= {4}.*Not with my fingers)/, '    { if = [{ has = "wand" }] },\n');
  await session.rewriteTable(original, changed.replace('"brown"', '"ochre"'));
  await expect(cell(page, "colour of *").locator("textarea")).toHaveValue("ochre");
  await expect(page.getByRole("dialog").getByRole("group", { name: /^rule/ })).toHaveCount(rules);
  await expect(typed).toHaveValue("Go away.");

  await typed.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/changed meanwhile.*wand/);
  await page.getByRole("button", { name: "Drop this edit" }).click();
  await expect(page.getByRole("dialog").getByRole("group", { name: /^rule/ })).toHaveCount(rules + 1);
  await expect(page.getByText("No unsaved edits")).toBeAttached();
});
