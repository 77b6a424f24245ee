import { encodeMap, loadMap, saveMap, TileMap } from "tilewright";
import { expect, test } from "vitest";
import { BLUE, makeCanvas, RED, solidTiles } from "../support/canvas.ts";

const painted = () => TileMap.fromRows([[2, 0, 1]], { tilesets: [solidTiles([RED, BLUE])] });

test.each(["twmap", "tmx", "tmj", "layered"])(
  "a map that was made in a page comes back from %s, with its canvas",
  async (format) => {
    const map = await loadMap(await encodeMap(painted(), { format }));
    const context = makeCanvas(32, 16).getContext("2d");
    context.drawImage(map.tilesets[0].tileset.image.pixels, 0, 0);
    expect([...map.layers[0].read(), ...context.getImageData(20, 4, 1, 1).data]).toEqual([
      2, 0, 1, 0, 0, 255, 255,
    ]);
  },
);

test("saveMap hands its files to the caller's writer, and says so if there is none", async () => {
  const written = [];
  await saveMap(painted(), "/maps/new.tmx", { write: async (location) => void written.push(location) });
  expect(written).toEqual([`${location.origin}/maps/new.tmx`]);
  await expect(saveMap(painted(), "new.tmx")).rejects.toThrow("There is no disk here");
});
