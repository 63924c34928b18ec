// No edit is lost, or goes to another file, when the game ends and starts again.

import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { cell, enter, test, untilTaken, type Session } from "./session";

const DOORS = { view: "table", table: "Door" };

async function paintTeal(page: Page, session: Session): Promise<void> {
  await session.open(DOORS);
  await untilTaken(page, () => enter(cell(page, "colour of *"), "teal"));
  await session.expectPrinted("door cellar is now teal");
}

test("edits outlast a restart in every tab, and Save takes what was typed while the game was down", async ({
  page,
  session,
}) => {
  await session.game.stop();
  await session.restart();
  await paintTeal(page, session);
  const other = await page.context().newPage();
  await other.goto(page.url());

  await session.withOutage(async () => {
    await expect(page.getByRole("alert")).toContainText("picks up again when it restarts");
    await enter(cell(page, "on_look of Stuck"), "Shut tight.");
    await cell(page, "on_look of Opened").getByRole("textbox").fill("Wide open.");
    await expect(page.getByText("3 unsaved edits", { exact: true })).toBeVisible();
    await expect(page.getByText("2 unsaved edits: only on this page")).toBeVisible();
    await session.restart();
    await expect(other.getByRole("status", { name: "The game" })).toHaveText("Running");
    await expect(other.getByText("1 unsaved edit", { exact: true })).toBeVisible();
    await other.close();
  });
  await session.expectPrinted("door cellar is now teal");
  const original = await session.readTable();
  expect(original).not.toContain("teal");

  await page.keyboard.press("Control+s");
  await expect(page.getByText("No unsaved edits")).toBeVisible();
  const changed = original.replace(/Swollen[^"]*/, "Shut tight.").replace("Nothing in my way.", "Wide open.");
  expect(await session.readTable()).toBe(changed.replace('"brown"', '"teal"'));
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("edits stay with their file when the game starts on another", async ({ page, session }) => {
  const table = join(session.folder, "b.toml");
  await copyFile(session.tablePath, table);
  await paintTeal(page, session);
  await session.withOutage(async () => {
    await enter(cell(page, "on_look of Stuck"), "Meant for the first.");
    await expect(cell(page, "on_look of Stuck")).toContainText("not applied");
    await session.restart({ table });
  });
  await expect(page.getByRole("alert")).toContainText(/does not have open now.*states\.toml.*Meant for the first/);
  await expect(page.getByText("No unsaved edits")).toBeVisible();
  await enter(cell(page, "colour of Stuck"), "red");
  await page.keyboard.press("Control+s");
  await expect.poll(() => readFile(table, "utf8")).toContain('"red"');
  expect(await readFile(table, "utf8")).not.toMatch(/teal|Meant for/);

  await session.withOutage(() => session.restart());
  await expect(cell(page, "colour of *").getByRole("textbox")).toHaveValue("teal");
  await expect(page.getByText("2 unsaved edits", { exact: true })).toBeVisible();
});

test("after a plain restart the page says to open the new address, which has the edits although the file broke", async ({
  page,
  session,
}) => {
  await session.withOutage(async () => {
    await session.start([session.tablePath]);
    await paintTeal(page, session);
  });
  await session.withOutage(async () => {
    await expect(page.getByRole("alert")).toContainText("open the new address");
    const good = await session.readTable();
    await writeFile(session.tablePath, `${good}[`);
    await expect(session.start([session.tablePath])).rejects.toThrow("ended before");
    await writeFile(session.tablePath, good.replace('"brown"', '"ochre"'));
    await session.start([session.tablePath]);
    await session.open(DOORS);
  });
  await expect(cell(page, "colour of *").getByRole("textbox")).toHaveValue("teal");
  await page.getByRole("button", { name: "Merge…" }).click();
  await expect(page.getByRole("radiogroup", { name: "*.colour" })).toContainText(/"brown".*"teal".*"ochre"/);
});

test("with another token the page says to open the new address, and keeps its place and its stops", async ({
  page,
  session,
}) => {
  await paintTeal(page, session);
  await session.open({ view: "object", class: "Door", id: "front" });
  await page.getByRole("button", { name: "Pause when it moves" }).click();
  await expect(page.getByRole("region", { name: "Stops" })).toBeVisible();

  await session.withOutage(async () => {
    await session.restart({ token: "second-token" });
    await expect(page.getByRole("alert")).toContainText("Open the new address");
    await page.goto(session.game.url.href);
  });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Door front");
  await expect(page.getByRole("region", { name: "Stops" })).toContainText("Door front moves");

  await page.goBack();
  await page.goBack();
  await expect(cell(page, "colour of *").getByRole("textbox")).toHaveValue("teal");
  await expect(page).toHaveURL(/token=second-token/);
});
