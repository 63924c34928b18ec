import { expect } from "@playwright/test";
import { gameStatus, test } from "./session";

test("every view fits in 960 pixels", async ({ page, session }) => {
  await page.setViewportSize({ width: 960, height: 720 });
  const views = [
    { view: "class", class: "Door", state: "Stuck" },
    { view: "objects" },
    { view: "object", id: "317" },
    { view: "history", id: "317" },
    { view: "table", table: "Door" },
  ];
  for (const route of views) {
    await session.open(route);
    await expect(page.getByRole("navigation", { name: "Views" }).locator("[aria-current=true]")).toHaveAttribute(
      "href",
      new RegExp(`view=${route.view}(&|$)`),
    );
    const tooWide = page.locator("html, header, .toolbar, .segments");
    expect(
      await tooWide.evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).length),
      route.view,
    ).toBe(0);
  }
});

test("keys keep their meaning after a dropdown, rows stand still under the pointer, and Back keeps the place", async ({
  page,
  session,
}) => {
  await session.open({ view: "objects" });
  const state = page.getByLabel("State", { exact: true });
  await state.click();
  await state.selectOption("Alive");
  await page.keyboard.press("Escape");
  await state.dispatchEvent("pointerdown");
  await state.focus();
  await page.keyboard.press("p");
  await expect(gameStatus(page)).toHaveText("Paused");
  await expect(state).toHaveValue("Alive");
  await page.keyboard.press("p");
  await expect(gameStatus(page)).toHaveText("Running");

  await page.getByLabel("Order").selectOption("longest");
  const list = page.getByRole("listbox", { name: "Objects" });
  await expect(list.locator(".id").first()).toBeVisible();
  await list.hover();
  const ids = await list.locator(".id").allInnerTexts();
  await session.call("goto", { class: "Enemy", id: ids[0] ?? "", state: "Dead" });
  await expect(list.locator(".object-row").first()).toHaveClass(/outdated/);
  expect(await list.locator(".id").allInnerTexts()).toEqual(ids);
  await page.mouse.move(0, 0);
  await expect(list.locator(".id").first()).not.toHaveText(ids[0] ?? "");

  await session.open({ view: "objects" });
  await expect(list.getByRole("option").first()).toHaveAttribute("aria-setsize", "360");
  await list.evaluate((element) => (element.scrollTop = 5000));
  await list.getByRole("option").filter({ hasText: /^205/ }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Enemy 205");
  await page.goBack();
  await expect(list.getByRole("option", { selected: true })).toContainText("205");
  expect(await list.evaluate((element) => element.scrollTop)).toBe(5000);

  await session.open({ view: "history" });
  const moves = page.getByRole("listbox", { name: "Transitions" });
  await moves.hover();
  await expect(page.getByText("stands still while you point")).toBeVisible();
  const shown = await moves.innerText();
  await session.call("goto", { class: "Enemy", id: "1", state: "Dead" });
  for (let answers = 0; answers < 3; answers++) await page.waitForResponse("**/api/history");
  expect(await moves.innerText()).toBe(shown);
  await page.mouse.move(0, 0);
  await expect.poll(() => moves.innerText()).not.toBe(shown);
});
