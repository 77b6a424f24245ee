import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { chromium } from "playwright";
import { installWithApt, placesOf, placesOnWindows, programIn, runInstaller } from "./programs.ts";

/**
 * `full` is the browser that people use. `light` is its headless shell where there is one: that has the same engine but
 * builds no window round each page, so a test costs a third less.
 */
export type ChromiumBuild = "full" | "light";

const SHELL_NAMES = ["chromium-headless-shell", "chrome-headless-shell"];
const FULL_NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "chrome.exe",
];

/** The path of Chrome or Chromium: from `CHROME_PATH`, the PATH or the usual places, and otherwise installed now. */
export function findChromium(build: ChromiumBuild): string {
  const found =
    programIn("CHROME_PATH") ??
    search(build) ??
    (installWithApt(build === "light" ? "chromium-headless-shell" : "chromium")
      ? search(build)
      : undefined) ??
    installWithPlaywright(build);
  if (found) return found;
  throw new Error(
    "No Chrome or Chromium could be found or installed. Install one, and if need be set CHROME_PATH to it.",
  );
}

function search(build: ChromiumBuild): string | undefined {
  const names = build === "light" ? [...SHELL_NAMES, ...FULL_NAMES] : FULL_NAMES;
  return [
    ...placesOf(names, "/opt/google/chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ...placesOnWindows("Google/Chrome/Application/chrome.exe"),
    chromium.executablePath(),
  ].find((file) => existsSync(file));
}

function installWithPlaywright(build: ChromiumBuild): string | undefined {
  console.error("Installing Playwright's Chromium…");
  const folder = path.dirname(createRequire(import.meta.url).resolve("playwright/package.json"));
  runInstaller(process.execPath, [path.join(folder, "cli.js"), "install", "chromium"]);
  return search(build);
}
