import { expect } from "@playwright/test";
import { cell, enter, RULES_FOR_A_KEY, test } from "./session";

test("the page picks up after a restart with the same token, and makes the unsaved edits again", async ({
  page,
  session,
}) => {
  await session.open({ view: "table", table: "Door" });
  await enter(cell(page, "colour of *"), "teal");
  await expect(page.getByText("1 unsaved edit")).toBeVisible();

  await session.withOutage(async () => {
    await expect(page.getByText("The game is gone.")).toBeVisible();
    await enter(cell(page, "on.use of Stuck"), RULES_FOR_A_KEY);
    await expect(cell(page, "on.use of Stuck").getByRole("alert")).toContainText("The game does not answer.");
    await session.restart();
  });
  await expect(page.getByText("Made 1 unsaved edit to “Door” again.")).toBeVisible();
  await session.expectPrinted("door cellar is now teal");
  expect(await session.readTable()).not.toContain("teal");

  await cell(page, "on.use of Stuck").getByRole("textbox").press("Enter");
  await session.expectPrinted("door cellar is Forced");
});

test("an edit is not made again over a change that the file got while the game was away", async ({ page, session }) => {
  await session.open({ view: "table", table: "Door" });
  await enter(cell(page, "colour of *"), "teal");
  await expect(page.getByText("1 unsaved edit")).toBeVisible();

  await session.withOutage(async () => {
    await session.rewriteTable('"brown"', '"ochre"');
    await session.restart();
  });
  await expect(page.getByRole("alert")).toContainText('*.colour = "teal": this cell has changed in the file');
  await expect(cell(page, "colour of *").getByRole("textbox")).toHaveValue("ochre");
});

test("with another token the page says to open the new URL, and keeps its place, stops and edits", async ({
  page,
  session,
}) => {
  await session.open({ view: "table", table: "Door" });
  await enter(cell(page, "colour of *"), "teal");
  await expect(page.getByText("1 unsaved edit")).toBeVisible();
  await session.open({ view: "object", class: "Door", id: "front" });
  await page.getByRole("button", { name: "Pause when it moves" }).click();
  await expect(page.getByRole("region", { name: "Stops" })).toBeVisible();

  await session.withOutage(async () => {
    await session.restart("second-token");
    await expect(page.getByRole("alert")).toContainText("Open the new URL");
    await page.goto(session.game.url.href);
  });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Door front");
  await expect(page.getByRole("region", { name: "Stops" })).toContainText("Door front moves");
  await session.expectPrinted("door cellar is now teal");

  await page.goBack();
  await page.goBack();
  await expect(cell(page, "colour of *").getByRole("textbox")).toHaveValue("teal");
  await expect(page).toHaveURL(/token=second-token/);
});
