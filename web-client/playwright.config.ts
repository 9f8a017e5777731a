import { defineConfig } from "@playwright/test";
import which from "which";

// The system's browser: nothing is downloaded. The stock client's tests need none, so its absence is reported on use.
const chromium =
  process.env.CHROMIUM ??
  ["chromium", "chromium-browser", "google-chrome"].map((name) => which.sync(name, { nothrow: true })).find(Boolean);

export default defineConfig({
  testDir: "e2e",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    // Small, because a machine with no graphics card draws every pixel in software.
    viewport: { width: 800, height: 600 },
    actionTimeout: 20_000,
    launchOptions: {
      executablePath: chromium ?? "no Chromium on PATH: install it, or set CHROMIUM",
      args: ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update"],
    },
  },
});
