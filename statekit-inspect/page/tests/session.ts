// Gives each test a game of its own with a copy of the adventure's table, and fails it for any error in the console.

import { copyFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import type { Route } from "../src/game/route";
import { Game, REPOSITORY } from "./game";

export const MARKUP_ID = "<img src=x onerror=alert(1)>";
const TOKEN = "first-token";
/** What the browser itself logs for a call to a game that is down, is stopped in mid-call, or has another token. */
const OUTAGE = /^Failed to load resource: .*(net::ERR_(CONNECTION_(REFUSED|RESET)|EMPTY_RESPONSE)|status of 401)/;

export class Session {
  readonly errors: string[] = [];
  private isOutageMeant = false;

  constructor(
    private readonly page: Page,
    readonly folder: string,
    public game: Game,
  ) {
    page.context().on("console", (message) => {
      const isExcused = this.isOutageMeant && OUTAGE.test(message.text());
      if (["error", "warning"].includes(message.type()) && !isExcused) this.errors.push(message.text());
    });
    page.context().on("weberror", (error) => this.errors.push(String(error.error())));
    page.context().on("dialog", (dialog) => {
      this.errors.push(`A script opened a dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
  }

  get tablePath(): string {
    return join(this.folder, "states.toml");
  }

  readTable(): Promise<string> {
    return readFile(this.tablePath, "utf8");
  }

  /** As in a text editor. */
  async rewriteTable(old: string, replacement: string): Promise<void> {
    const text = await this.readTable();
    expect(text).toContain(old);
    await writeFile(this.tablePath, text.replace(old, replacement));
  }

  async open(route: Route): Promise<void> {
    await this.page.goto(`${this.game.url.href}&${new URLSearchParams(route).toString()}`);
    await expect(this.page.locator(".toolbar").first()).toBeVisible();
  }

  async expectPrinted(line: string): Promise<void> {
    await expect.poll(() => this.game.lines).toContain(line);
  }

  /** Stops the game. `whileDown` must start it again and get the page back to it. */
  async withOutage(whileDown: () => Promise<void>): Promise<void> {
    this.isOutageMeant = true;
    await this.game.stop();
    await whileDown();
    await expect(this.page.getByRole("status", { name: "The game" })).toHaveText("Running");
    this.isOutageMeant = false;
  }

  async restart(token = TOKEN): Promise<void> {
    this.game = await Game.start("debug", this.folder, [
      this.tablePath,
      "--port",
      this.game.url.port,
      "--token",
      token,
    ]);
  }
}

export const test = base.extend<{ session: Session }>({
  session: async ({ page }, use) => {
    const folder = await mkdtemp(join(tmpdir(), "statekit-page-"));
    const table = join(folder, "states.toml");
    await copyFile(join(REPOSITORY, "examples/adventure/states.toml"), table);
    const session = new Session(page, folder, await Game.start("debug", folder, [table, "--token", TOKEN]));
    await use(session);

    const survived = session.game.isRunning;
    await page.close();
    await session.game.stop();
    await rm(folder, { recursive: true });
    expect(survived, "the game still ran").toBe(true);
    expect(session.errors).toEqual([]);
  },
});

export function stateShape(page: Page, name: string): Locator {
  return page.locator(`.graph [data-state="${name}"]`);
}

/** The rules for using a stuck door, but with the item that the porter carries. */
export const RULES_FOR_A_KEY = JSON.stringify([
  { if: [{ has: "key" }], to: "Forced" },
  { do: [{ say: "Not with my fingers." }] },
]);

/** A cell of the table, such as `colour of Stuck`. */
export function cell(page: Page, label: string): Locator {
  return page.locator(`td[data-cell="${label}"]`);
}

export async function enter(field: Locator, text: string): Promise<void> {
  const box = field.getByRole("textbox");
  await box.fill(text);
  await box.press("Enter");
}

export async function force(page: Page, state: string): Promise<void> {
  await page.getByLabel("State to force").selectOption(state);
  await page.getByRole("button", { name: "Force goto" }).click();
}

export async function pause(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Pause", exact: true }).click();
  await expect(page.getByRole("status", { name: "The game" })).toHaveText("Paused");
}
