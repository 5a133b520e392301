import { defineConfig } from "@playwright/test";
import { DESKTOP, launchOptions, PHONE } from "./tests/browser";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "dot",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions, actionTimeout: 30_000 },
  // One is dark and one light, so that axe sees the contrast of both.
  projects: [
    { name: "phone", use: { ...PHONE, colorScheme: "dark" }, testIgnore: "parity.spec.ts" },
    { name: "desktop", use: DESKTOP },
  ],
});
