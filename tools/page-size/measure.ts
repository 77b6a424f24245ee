import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { launchBrowser } from "../browser/launch.ts";
import { servePage } from "../browser/serve-page.ts";

const MAP = {
  type: "map",
  width: 2,
  height: 1,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [{ firstgid: 1, name: "village", image: "village.png", tilewidth: 16, tileheight: 16 }],
  layers: [{ type: "tilelayer", name: "Ground", data: [1, 2] }],
};

const here = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** Builds a page that loads Tiled JSON and draws it with WebGL2, opens it, and adds up the scripts that it fetches, each gzipped. */
export async function measureDownload(): Promise<{ bytes: number; files: number }> {
  const served = await servePage(here("page.ts"), here("../../examples/town"));
  const browser = await launchBrowser("light");
  try {
    const page = await browser.newPage();
    const scripts: Promise<Buffer>[] = [];
    page.on("response", (response) => {
      if (response.url().endsWith(".js")) scripts.push(response.body());
    });
    await page.route("**/map.tmj", (route) => route.fulfill({ json: MAP }));
    await page.goto(served.url);
    await page.waitForFunction(() => document.title === "1 drawn");
    const sizes = (await Promise.all(scripts)).map((script) => gzipSync(script, { level: 9 }).length);
    return { bytes: sizes.reduce((sum, size) => sum + size, 0), files: sizes.length };
  } finally {
    await browser.close();
    served.close();
  }
}
