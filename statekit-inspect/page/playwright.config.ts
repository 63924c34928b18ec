import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "./tests/browser";

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { viewport: { width: 1280, height: 720 }, launchOptions: CHROMIUM, screenshot: "only-on-failure" },
});
