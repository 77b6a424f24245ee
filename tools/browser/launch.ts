// Tests never skip the browser. With no CHROME_PATH they look on the PATH and in the usual places, and then install
// one: with apt as root on Debian, and otherwise Playwright's. They prefer the headless shell, on which the editor's
// tests cost a third less. The benchmarks use the full browser.

import { type Browser, chromium, type LaunchOptions } from "playwright";
import { type ChromiumBuild, findChromium } from "./find-chromium.ts";

/** Chromium's flags for each way of getting WebGL2. `native` is a GPU if there is one, and on Linux without one llvmpipe. */
const GL_FLAGS: Record<string, string[]> = {
  native:
    process.platform === "linux"
      ? ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist"]
      : ["--enable-gpu"],
  swiftshader: ["--use-gl=angle", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
};

/** A way to start Chromium that is known to give WebGL2, with the name of the driver that it gives. */
export interface BrowserSetup {
  options: LaunchOptions;
  driver: string;
}

const setups: Partial<Record<ChromiumBuild, Promise<BrowserSetup>>> = {};

/** Finds the first back end that works, or uses the one that `TILEWRIGHT_GL` names. */
export function browserSetup(build: ChromiumBuild = "full"): Promise<BrowserSetup> {
  return (setups[build] ??= probe(build));
}

/** Starts a headless Chromium that has WebGL2. */
export async function launchBrowser(build?: ChromiumBuild): Promise<Browser> {
  return chromium.launch((await browserSetup(build)).options);
}

async function probe(build: ChromiumBuild): Promise<BrowserSetup> {
  const executablePath = findChromium(build);
  const wanted = process.env.TILEWRIGHT_GL;
  for (const [name, flags] of Object.entries(GL_FLAGS)) {
    if (wanted && wanted !== name) continue;
    // On a software driver, Chromium's own software canvas is much the quicker.
    const options = { executablePath, args: [...flags, "--disable-quic", "--disable-accelerated-2d-canvas"] };
    const browser = await chromium.launch(options);
    try {
      const driver = await (
        await browser.newPage()
      ).evaluate(() => {
        const gl = document.createElement("canvas").getContext("webgl2");
        const info = gl?.getExtension("WEBGL_debug_renderer_info");
        return gl ? String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)) : undefined;
      });
      if (driver) return { options, driver };
    } finally {
      await browser.close();
    }
  }
  throw new Error(
    `${executablePath} gives no WebGL2. TILEWRIGHT_GL may be unset, or one of: ${Object.keys(GL_FLAGS).join(", ")}.`,
  );
}
