import path from "node:path";
import { fileURLToPath } from "node:url";
import { renderPng } from "tilewright/node";
import { browserSetup, launchBrowser } from "../browser/launch.ts";
import { servePage } from "../browser/serve-page.ts";
import { loadSubject, type Subject } from "./content.ts";

/** The back ends that can be checked. */
export const BACK_ENDS = ["skia", "canvas", "webgl", "pixi"] as const;

/** Draws the maps of one folder on one back end. */
export interface PictureSource {
  description: string;
  /** Returns a PNG file's bytes. */
  draw(map: string, subject: Subject): Promise<Uint8Array>;
  close(): Promise<void>;
}

/** Starts a back end. */
export async function openBackEnd(
  backEnd: (typeof BACK_ENDS)[number],
  folder: string,
): Promise<PictureSource> {
  if (backEnd === "skia") {
    return {
      description: "Skia",
      draw: async (map, subject) => renderPng(await loadSubject(path.join(folder, map), subject)),
      close: () => Promise.resolve(),
    };
  }

  const browser = await launchBrowser("light");
  const served = await servePage(fileURLToPath(new URL("page.ts", import.meta.url)), folder);
  const page = await browser.newPage();
  await page.goto(served.url);
  return {
    description:
      backEnd === "canvas"
        ? `Canvas2D in Chromium ${browser.version()}`
        : `${backEnd === "pixi" ? "Pixi" : "WebGL2"} on ${(await browserSetup("light")).driver}`,
    async draw(map, subject) {
      const url = `files/${map.split("/").map(encodeURIComponent).join("/")}`;
      const dataUrl = await page.evaluate((args) => drawForConformance(...args), [
        url,
        backEnd,
        subject,
      ] as const);
      return Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64");
    },
    async close() {
      served.close();
      await browser.close();
    },
  };
}
