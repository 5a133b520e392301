import { defineConfig } from "@playwright/test";
import { launchOptions, PHONE } from "../tests/browser";

export default defineConfig({
  testMatch: "speed.ts",
  outputDir: "../test-results",
  workers: 1,
  reporter: "list",
  timeout: 300_000,
  use: { launchOptions, ...PHONE },
});
