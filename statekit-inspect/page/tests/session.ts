// Gives each test a game of its own with a copy of the adventure's table, and fails it for any error in the console.

import { copyFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import type { Route } from "../src/game/route";
import type { Calls, Reply } from "../src/protocol/calls";
import { Game, REPOSITORY } from "./game";

export const MARKUP_ID = "<img src=x onerror=alert(1)>";
const TOKEN = "first-token";
/** What the browser itself logs for a call to a game that is down, is stopped in mid-call, or has another token. */
const OUTAGE =
  /^Failed to load resource: .*(net::ERR_(CONNECTION_(REFUSED|RESET)|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED)|status of 401)/;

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

  /** At the same address, unless the token is another. */
  async restart({ token = TOKEN, table = this.tablePath } = {}): Promise<void> {
    await this.start([table, "--port", this.game.url.port, "--token", token]);
  }

  async start(options: string[]): Promise<void> {
    this.game = await Game.start("debug", this.folder, options);
  }

  /** Makes a call as the page would. */
  async call<Name extends keyof Calls>(name: Name, body: Calls[Name][0]): Promise<Calls[Name][1]> {
    const headers = { Authorization: this.game.url.hash.replace("#token=", "Bearer ") };
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    const reply = (await (await fetch(new URL(`/api/${name}`, this.game.url), request)).json()) as Reply<
      Calls[Name][1]
    >;
    if ("error" in reply) throw new Error(reply.error);
    return reply.ok;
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

/** A cell of the table, such as `colour of Stuck`. */
export function cell(page: Page, label: string): Locator {
  return page.locator(`td[data-cell="${label}"]`);
}

export async function enter(field: Locator, text: string): Promise<void> {
  const box = field.locator("textarea");
  await box.fill(text);
  await box.press("Enter");
}

/** The page counts an edit as unsaved before the game has it. */
export async function untilTaken(page: Page, edit: () => Promise<void>): Promise<void> {
  const [response] = await Promise.all([page.waitForResponse(/table\/set$/), edit()]);
  await response.finished();
}

export async function force(page: Page, state: string): Promise<void> {
  await page.getByLabel("State to force").selectOption(state);
  await page.getByRole("button", { name: "Force goto" }).click();
}

export async function pause(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Pause", exact: true }).click();
  await expect(page.getByRole("status", { name: "The game" })).toHaveText("Paused");
}

export function gameStatus(page: Page): Locator {
  return page.getByRole("status", { name: "The game" });
}

export async function saveTrace(page: Page, session: Session): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save trace" }).click();
  const file = join(session.folder, "trace.html");
  await (await download).saveAs(file);
  return `file://${file}`;
}
