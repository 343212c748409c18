import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/programs";

export default defineConfig({
  testDir: "tests",
  // The page itself uses every core.
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // These only end a test that hangs. Speed is for the benchmark.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  use: { viewport: { width: 1360, height: 860 }, launchOptions: chromiumOptions() },
});
