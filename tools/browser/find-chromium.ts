import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { chromium } from "playwright";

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
  const setting = process.env.CHROME_PATH;
  if (setting) {
    if (existsSync(setting)) return setting;
    throw new Error(`CHROME_PATH is ${setting}, but there is no such file.`);
  }
  const found = search(build) ?? installWithApt(build) ?? installWithPlaywright(build);
  if (found) return found;
  throw new Error(
    "No Chrome or Chromium could be found or installed. Install one, and if need be set CHROME_PATH to it.",
  );
}

function search(build: ChromiumBuild): string | undefined {
  const { PATH = "", PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": programFiles32 } = process.env;
  const folders = [...PATH.split(path.delimiter), "/usr/bin", "/snap/bin", "/opt/google/chrome"];
  const names = build === "light" ? [...SHELL_NAMES, ...FULL_NAMES] : FULL_NAMES;
  return [
    ...names.flatMap((name) => folders.map((folder) => path.join(folder, name))),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ...[PROGRAMFILES, programFiles32, LOCALAPPDATA].flatMap((folder) =>
      folder ? [path.join(folder, "Google/Chrome/Application/chrome.exe")] : [],
    ),
    chromium.executablePath(),
  ].find((file) => existsSync(file));
}

function installWithApt(build: ChromiumBuild): string | undefined {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return undefined;
  console.error("Installing Chromium with apt…");
  // Mesa gives it llvmpipe, and text objects need a font.
  const packages = [
    build === "light" ? "chromium-headless-shell" : "chromium",
    "libegl1",
    "libegl-mesa0",
    "libgles2",
    "libgl1-mesa-dri",
    "fonts-dejavu-core",
  ];
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...packages]);
  return search(build);
}

function installWithPlaywright(build: ChromiumBuild): string | undefined {
  console.error("Installing Playwright's Chromium…");
  const folder = path.dirname(createRequire(import.meta.url).resolve("playwright/package.json"));
  run(process.execPath, [path.join(folder, "cli.js"), "install", "chromium"]);
  return search(build);
}

function run(command: string, args: string[]): void {
  spawnSync(command, args, {
    stdio: ["ignore", "ignore", "inherit"],
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
}
