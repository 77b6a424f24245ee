import { loadWorld } from "tilewright";
import { describe, expect, test } from "vitest";
import { blocks, CLEAR, pngOf, RED } from "../support/canvas.ts";
import { csvLayer, readerOf, TILESET, tmx } from "../support/files.ts";
import { BACK_ENDS, cameraAt, openStage } from "../support/picture.ts";
import { ldtkWorlds } from "../support/world.ts";

const CELLS = csvLayer("1,0,0,0");
const IMAGE = '<image source="tiles.png"/>';
const COLLECTION = `<tileset firstgid="1" tilewidth="1" tileheight="1"><tile id="0">${IMAGE}</tile></tileset>`;
const twice = (body) => ({
  w: { maps: [0, 32].map((x) => ({ fileName: "m.tmx", x, width: 32, height: 32 })) },
  "m.tmx": tmx(body),
});

describe.each(BACK_ENDS)("%s", (backEnd) => {
  test.each([
    ["an embedded sheet", twice(TILESET + CELLS)],
    ["a shared sheet", { ...twice(`<tileset firstgid="1" source="t.tsx"/>${CELLS}`), "t.tsx": TILESET }],
    ["a collection", twice(COLLECTION + CELLS)],
    ["a tile object", twice(`${COLLECTION}<objectgroup><object gid="1" y="16"/></objectgroup>`)],
    ["an image layer", twice(`<imagelayer>${IMAGE}</imagelayer>`)],
    [
      "a map as an image",
      { ...twice('<imagelayer><image source="b.tmx"/></imagelayer>'), "b.tmx": tmx(TILESET + CELLS) },
    ],
    ["an LDtk sheet", { w: ldtkWorlds() }],
  ])("%s that failed once shows in the map that was drawn without it", async (_, files) => {
    const inner = readerOf({ ...files, "tiles.png": pngOf(blocks([[RED]], 16)) });
    let asked = 0;
    const read = (location) =>
      location === "tiles.png" && ++asked === 1 ? Promise.reject(new Error("offline")) : inner(location);
    const world = await loadWorld("w", { read, onWarning() {} });
    const stage = openStage(backEnd);
    const colors = () => [0, 15, 16, 32].map((x) => stage.draw(world, cameraAt(0, 0, 64, 32)).at(x, 8));
    await world.load(world.entries[0]);
    expect(colors()).toEqual([CLEAR, CLEAR, CLEAR, CLEAR]);
    await world.load(world.entries[1]);
    expect([colors(), asked]).toEqual([[RED, RED, CLEAR, RED], 2]);
  });
});
