import { fileURLToPath } from "node:url";
import { browserSetup, launchBrowser } from "../browser/launch.ts";
import { servePage } from "../browser/serve-page.ts";
import type { BackEndName, OpenBackEnds, PictureSource } from "./picture-source.ts";

/** Starts one Chromium, with a page for each of some back ends. */
export async function openInBrowser(
  names: readonly Exclude<BackEndName, "skia">[],
  folder: string,
): Promise<OpenBackEnds> {
  const browser = await launchBrowser("light");
  const { driver } = await browserSetup("light");
  const served = await servePage(fileURLToPath(new URL("page.ts", import.meta.url)), folder);
  const descriptions = {
    canvas: `Canvas2D in Chromium ${browser.version()}`,
    webgl: `WebGL2 on ${driver}`,
    pixi: `Pixi on ${driver}`,
    phaser: `Phaser, with WebGL 1, on ${driver}`,
  };
  const open = async (name: (typeof names)[number]): Promise<PictureSource> => {
    const page = await browser.newPage();
    await page.goto(served.url);
    return {
      name,
      description: descriptions[name],
      async draw(map, subject) {
        const url = `files/${map.split("/").map(encodeURIComponent).join("/")}`;
        const dataUrl = await page.evaluate((args) => drawForConformance(...args), [
          url,
          name,
          subject,
        ] as const);
        return Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64");
      },
    };
  };
  return {
    sources: await Promise.all(names.map(open)),
    async close() {
      served.close();
      await browser.close();
    },
  };
}
