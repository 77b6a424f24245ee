import { existsSync } from "node:fs";
import { defineBrowserProvider } from "@vitest/browser";
import { type Browser, launch } from "puppeteer-core";
import { installWithApt, placesOf, placesOnWindows, programIn } from "./programs.ts";

/** The path of Firefox: from `FIREFOX_PATH`, the PATH or the usual places, and otherwise installed now. */
export function findFirefox(): string {
  const found =
    programIn("FIREFOX_PATH") ?? search() ?? (installWithApt("firefox-esr") ? search() : undefined);
  if (found) return found;
  throw new Error(
    "No Firefox could be found or installed. Install one, and if need be set FIREFOX_PATH to it.",
  );
}

function search(): string | undefined {
  return [
    ...placesOf(["firefox", "firefox-esr", "firefox.exe"]),
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    ...placesOnWindows("Mozilla Firefox/firefox.exe"),
  ].find((file) => existsSync(file));
}

/** Starts a headless Firefox that has WebGL2. Puppeteer drives it, since Playwright needs a patched build. */
export function launchFirefox(): Promise<Browser> {
  return launch({
    browser: "firefox",
    executablePath: findFirefox(),
    defaultViewport: { width: 1280, height: 720 },
    extraPrefsFirefox: { "webgl.force-enabled": true },
    // On Linux it would otherwise ask an X server for GL.
    env: process.platform === "linux" ? { ...process.env, MOZ_WEBGL_FORCE_EGL: "1" } : process.env,
  });
}

/** Lets Vitest's browser mode run its tests in that Firefox. */
export const firefoxProvider = defineBrowserProvider({
  name: "puppeteer",
  providerFactory() {
    let browser: Promise<Browser> | undefined;
    return {
      name: "puppeteer",
      supportsParallelism: false,
      getCommandsContext: () => ({}),
      async openPage(_session, url) {
        const page = await (await (browser ??= launchFirefox())).newPage();
        await page.goto(url);
      },
      close: async () => (await browser)?.close(),
    };
  },
});
