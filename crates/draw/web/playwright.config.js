import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
export const chromiumPath = process.env.CHROMIUM ?? onPath.find(existsSync);
export const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 180_000,
  reporter: "dot",
  use: {
    actionTimeout: 10_000,
    launchOptions: { executablePath: chromiumPath },
    locale: "en-GB",
    timezoneId: "UTC",
  },
  projects: [
    { name: "modules", testMatch: "*.test.js" },
    { name: "phone", testMatch: "*.spec.js", use: { ...PHONE, colorScheme: "dark" } },
    { name: "desktop", testMatch: "*.spec.js", use: DESKTOP },
    { name: "firefox", testMatch: "*.engines.js" },
    { name: "webkit", testMatch: "*.engines.js" },
  ],
});
