import { expect, test } from "vitest";
import { csvLayer, jsonLayer, load, TILESET, tmj, tmx } from "../../test/support/files.ts";

const CELLS = [1, -1, 0, 2];
const layered = (layers) => ({
  tileWidth: 16,
  tileHeight: 16,
  mapWidth: 2,
  mapHeight: 2,
  tilesetSrc: "tiles.png",
  layers: Object.entries(layers).map(([name, data]) => ({ name, data })),
});
const base64 = Buffer.from(Int32Array.from(CELLS).buffer).toString("base64");

test.for([
  ["CSV", tmx(TILESET + csvLayer(CELLS.join()))],
  [
    "XML",
    tmx(
      `${TILESET}<layer name="Ground"><data>${CELLS.map((gid) => `<tile gid="${gid}"/>`).join("")}</data></layer>`,
    ),
  ],
  ["JSON", tmj({ layers: [jsonLayer(CELLS)] })],
  ["JSON that Tiled has saved again", tmj({ layers: [jsonLayer([1, 2 ** 32 - 1, 0, 2])] })],
  ["base64", tmj({ layers: [jsonLayer(base64, { encoding: "base64" })] })],
  [
    "a chunk",
    tmj({
      infinite: true,
      layers: [jsonLayer(undefined, { chunks: [{ x: 0, y: 0, width: 2, height: 2, data: CELLS }] })],
    }),
  ],
  ["layered JSON", layered({ Ground: CELLS })],
])("-1 is an empty cell in %s", async ([, file]) => {
  const { map, warnings } = await load({ file });
  expect([[...map.tileLayer("Ground").read({ col: 0, row: 0, width: 2, height: 2 })], warnings]).toEqual([
    [1, 0, 0, 2],
    [],
  ]);
});

test.for([
  [{ Collision: [-1, 1, -1, -1] }, "0100"],
  [{ Collision: [0, 1, -1, 0], Ground: CELLS }, "0100"],
  [{ Collision: [0, 1, -1, 0], Ground: [1, 0, 0, 2] }, "0110"],
])("among marks, -1 is empty where the file uses it so: %j", async ([layers, marks]) => {
  expect((await load({ file: layered(layers) })).map.tileLayer("Collision").read().join("")).toBe(marks);
});
