import { encodeMap, loadMap } from "tilewright";
import { createCollision } from "tilewright/collision";
import { expect, test } from "vitest";
import { failure, load, png } from "../../../test/support/files.ts";

const FIXTURE = new URL("../../../test/fixtures/fusion/map.json", import.meta.url);
const files = (tiles, fields = {}) => ({
  "map.json": {
    tileSize: 16,
    mapWidth: 2,
    mapHeight: 1,
    layers: [{ name: "A", tiles, collider: true }],
    ...fields,
  },
  "spritesheet.png": png(64, 64),
});

test("the last layer is at the back, and ids count from 0 in the sheet beside the map", async () => {
  const map = await loadMap(FIXTURE);
  expect(map.layers.map((layer) => `${layer.name} ${layer.read().join("")}`)).toEqual([
    "Sky 111111",
    "Ground 000440",
    "Pickups 030000",
  ]);
  expect([map.format, map.tilesets[0].tileset.image.source]).toEqual(["spritefusion", "spritesheet.png"]);
});

test.for([undefined, "tmx", "layered", "twmap"])(
  "colliders are drawn and solid, and attributes are kept, as %s",
  async (format) => {
    let map = await loadMap(FIXTURE);
    if (format) map = await loadMap(await encodeMap(map, { format }), { location: FIXTURE });
    const collision = createCollision(map);
    expect([8, 24].flatMap((y) => [24, 40].map((x) => collision.solidAt(x, y)))).toEqual([
      false,
      false,
      true,
      false,
    ]);
    expect(map.tileLayer("Ground")).toMatchObject({ visible: true, marks: false });
    expect(map.tileLayer("Pickups").allData()).toEqual([
      { col: 1, row: 0, data: { name: "coin", value: 5 } },
    ]);
  },
);

test("an empty export opens, and a missing sheet is a warning", async () => {
  const { map, warnings } = await load({ "map.json": files([], { layers: [] })["map.json"] });
  expect([map.width, warnings]).toMatchObject([2, [{ code: "not-found" }]]);
});

test.for([
  ['layers[0].tiles[0].x: "x" must be less than the map\'s width of 2', files([{ id: "0", x: 2, y: 0 }])],
  ['layers[0].tiles[0].id: "id" must be a whole number', files([{ id: "a", x: 0, y: 0 }])],
  ['tileSize: "tileSize" is missing', files([], { tileSize: undefined })],
  ["limits.cells", files([], { mapWidth: 1e5, mapHeight: 1e5 })],
])("%s", async ([message, given]) => {
  expect((await failure(given)).message).toContain(message);
});
