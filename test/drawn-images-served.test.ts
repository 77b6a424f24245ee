import { writeFileSync } from "node:fs";
import { loadImage } from "tilewright";
import { expect, test } from "vitest";
import { openApp } from "./support/app.ts";
import { solidFrames } from "./support/aseprite.ts";
import { BLUE, GREEN } from "./support/canvas.ts";
import { startServer } from "./support/command.ts";
import { csvLayer, TILESET, tmx } from "./support/files.ts";
import { folderWith } from "./support/folder.ts";
import { Picture } from "./support/picture.ts";

const using = (image) => tmx(TILESET.replace("tiles.png", image) + csvLayer("1,1,1,1"));

test.each(["view", "edit"])(
  "%s shows a map that is drawn from an Aseprite file outside its folder, and follows that",
  async (command) => {
    const at = folderWith({
      "maps/map.tmx": using("../parts/blocks.tmx"),
      "parts/blocks.tmx": using("art.aseprite"),
      "parts/art.aseprite": solidFrames(16, GREEN),
    });
    const { url } = await startServer(command, at("maps/map.tmx"), "--port", "0");
    const page = await openApp(url.href);
    const colors = async () => {
      const png = await page.screenshot({ clip: { x: 300, y: 200, width: 500, height: 300 } });
      return new Picture((await loadImage("shot", { read: async () => png })).pixels).colors();
    };
    await expect.poll(colors, { timeout: 30_000 }).toContain(GREEN);
    writeFileSync(at("parts/art.aseprite"), solidFrames(16, BLUE));
    await expect.poll(colors, { timeout: 30_000 }).toContain(BLUE);
  },
);
