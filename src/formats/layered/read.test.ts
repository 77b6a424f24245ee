import { loadMap } from "tilewright";
import { expect, test } from "vitest";
import { failure, load } from "../../../test/support/files.ts";

const layered = (fields) => ({
  "map.json": {
    tileWidth: 16,
    tileHeight: 16,
    mapWidth: 3,
    mapHeight: 1,
    tilesetSrc: "tiles.png",
    layers: [],
    ...fields,
  },
});

test("layers keep their order, and 1 is the sheet's first tile", async () => {
  const layers = [
    { name: "Ground", data: [1, 2, 3, 4, 5, 6] },
    { name: "Overhead", data: [9, 0, 0, 0, 0, 0], opacity: 0.5, properties: { wind: 2 } },
  ];
  const { map } = await load(layered({ mapHeight: 2, layers }));
  expect(map.layers).toMatchObject([
    { name: "Ground", role: "ground" },
    { name: "Overhead", role: "overhead", opacity: 0.5 },
  ]);
  expect([
    map.layers[0].get(1, 1),
    map.resolve(1).id,
    map.tilesets[0].tileset.tileCount,
    map.layers[1].properties.get("wind"),
  ]).toEqual([5, 0, 16, 2]);
});

test.for([undefined, true, false])("Collision holds marks of any value, with visible %s", async (visible) => {
  const { map, warnings } = await load(
    layered({ layers: [{ name: "Collision", visible, data: [0, 999, -1] }] }),
  );
  const layer = map.tileLayer("Collision");
  expect([layer.marks, [...layer.read()], warnings]).toEqual([true, [0, 999, 1], []]);
});

test("animations count tiles as the data does", async () => {
  const { map } = await load(
    layered({ animations: { 1: { tiles: [1, 2], fps: 5 }, 16: [{ tile: 3, duration: 7 }] } }),
  );
  expect([0, 15].map((id) => map.tilesets[0].tileset.tile(id).animation)).toEqual([
    [
      { tile: 0, duration: 200 },
      { tile: 1, duration: 200 },
    ],
    [{ tile: 2, duration: 7 }],
  ]);
});

test.for([
  [
    'layers[0].data: Layer "Objects" has 2 cells, but a 3x1 map needs 3.',
    { layers: [{ name: "Objects", data: [1, 2] }] },
  ],
  [
    'layers[0].data: Cell (1, 0) of layer "Ground" holds -2.',
    { layers: [{ name: "Ground", data: [1, -2, 2] }] },
  ],
  ['layers[0].data: "data" is missing.', { layers: [{ name: "Ground" }] }],
  ['tilesetSrc: "tilesetSrc" is missing.', { tilesetSrc: undefined }],
  ['mapWidth: "mapWidth" must be a whole number of 1 or more, not 2.5.', { mapWidth: 2.5 }],
  [
    'animations["1"].tiles[0]: There is no such tile to animate. The sheet has tiles 1 to 16.',
    { animations: { 1: { tiles: [17], fps: 1 } } },
  ],
])("%s", async ([message, fields]) => {
  expect((await failure(layered(fields))).message).toContain(`map.json: ${message}`);
});

test("a stored file that uses every field opens whole", async () => {
  const map = await loadMap(new URL("../../../test/fixtures/layered.json", import.meta.url));
  const { tileset } = map.tilesets[0];
  expect(map.layers.map((layer) => layer.read().join(""))).toEqual(["447123", "0120000", "900000", "010002"]);
  expect(map.layers).toMatchObject([
    { name: "Ground" },
    { name: "Objects" },
    { opacity: 0.5 },
    { visible: false, marks: true },
  ]);
  expect([map.properties.get("music"), map.layers[1].properties.get("elevation")]).toEqual([
    "Café waltz",
    1.5,
  ]);
  expect([tileset.image.width, tileset.tile(6).animation.length, tileset.tile(8).animation]).toEqual([
    256,
    2,
    [{ tile: 9, duration: 120 }],
  ]);
});

test("a key that has no effect gives a warning", async () => {
  const { warnings } = await load(layered({ layers: [{ name: "Ground", visble: false, data: [1, 1, 1] }] }));
  expect(warnings).toMatchObject([{ path: "layers[0]", reason: expect.stringContaining('"visble"') }]);
});

test("an elevation typed as text counts, and stays text", async () => {
  const warnings = [];
  const layers = [{ name: "Bridge", data: [0], properties: { elevation: "32" } }];
  const json = { tileWidth: 16, tileHeight: 16, mapWidth: 1, mapHeight: 1, tilesetSrc: "t.png", layers };
  const map = await loadMap(json, {
    images: { "t.png": { width: 16, height: 16 } },
    onWarning: ({ message }) => warnings.push(message),
  });
  expect([map.layers[0].elevation, map.layers[0].properties.get("elevation"), warnings]).toEqual([
    32,
    "32",
    [],
  ]);
});
