import { loadMap, MapObject, ObjectLayer, saveMap, TileLayer, TileMap, Tileset } from "tilewright";
import { createCollision, findPath } from "tilewright/collision";
import { expect, test } from "vitest";
import { ROOT } from "../../test/support/command.ts";
import { folderWith } from "../../test/support/folder.ts";
import { Finder } from "./finder.ts";
import { OPAQUE } from "./part.ts";
import { Tracker } from "./tracker.ts";

/** Three cells in a row, with one tile in the middle. */
function mapWith(properties, { shapes = [], layer = {}, name = "Main" } = {}) {
  const tileset = new Tileset({ image: { width: 16, height: 16 }, tileWidth: 16 });
  for (const [key, value] of Object.entries(properties)) tileset.tile(0).properties.set(key, value);
  tileset.tile(0).shapes = shapes;
  const map = new TileMap({ width: 3, height: 1, tilesets: [tileset] });
  map.addLayer(new TileLayer(name, layer)).set(1, 0, 1);
  return map;
}

const seesAcross = (collision, z) => collision.lineOfSight({ x: 8, y: 8, z }, { x: 40, y: 8, z });

test.each([
  ["a wall", { solid: true }, true, false],
  ["a window", { solid: true, opaque: false }, true, true],
  ["deep water", { solid: true, water: true }, true, true],
  ["a waterfall", { water: true, opaque: true }, false, false],
  ["a curtain", { opaque: true }, false, false],
  ["a one-way platform", { solid: true, oneway: true }, false, true],
])("%s is solid and opaque as its rules say", (_, properties, solid, seen) => {
  const collision = createCollision(mapWith(properties));
  expect([collision.solidAt(24, 8), seesAcross(collision), seesAcross(collision, 4)]).toEqual([
    solid,
    seen,
    seen,
  ]);
  expect(seesAcross(collision, 16)).toBe(true);
  expect(collision.raycast({ x: 8, y: 8 }, { x: 40, y: 8 }) !== undefined).toBe(solid);
});

test("a curtain changes no path, floor, height or shape", () => {
  const line = () => [new MapObject({ x: 8, height: 16 })];
  const settings = [
    () => ({}),
    () => ({ name: "Ground" }),
    () => ({ name: "Overhead", layer: { elevation: 8 } }),
    () => ({ shapes: line() }),
  ];
  for (const setting of settings) {
    const [plain, curtained] = [false, true].map((opaque) => {
      const map = mapWith(opaque ? { opaque } : {}, setting());
      const hung = map.addLayer(new ObjectLayer("Hung", { elevation: 4 }));
      hung.addObject({ width: 48, height: 16, properties: { opaque } });
      const collision = createCollision(map);
      return {
        path: findPath(collision, { col: 0, row: 0 }, { col: 2, row: 0 }),
        floors: [8, 24].map((x) => collision.floorAt(x, 8)),
        shapes: collision.shapes(),
        regions: collision.solids.regions(),
      };
    });
    expect(curtained).toEqual(plain);
  }
});

test("a finder gives opaque pieces and never the outside, and a tracker hears of them", () => {
  const map = mapWith({ opaque: true }, { name: "Overhead", layer: { elevation: 8 } });
  const things = map.addLayer(new ObjectLayer("Things"));
  const { solids } = createCollision(map, { outside: "solid" });
  const tracker = new Tracker(solids);
  tracker.take();
  map.tileLayer("Overhead").set(2, 0, 1);
  things.addObject({ width: 4, height: 4, properties: { opaque: true } });
  expect(tracker.take().map(({ left }) => left)).toEqual([32, 0]);
  const pieces = new Finder(solids).within({ left: -99, top: -99, right: 99, bottom: 99 }).list(OPAQUE);
  expect(pieces.map(({ box, z, topZ }) => [box.left, z, topZ])).toEqual([
    [16, 8, 24],
    [32, 8, 24],
    [0, 0, 16],
  ]);
});

test.each([
  ["town.json", "layered"],
  ["town.json", "tmx"],
  ["town.json", "twmap"],
  ["night.tmj", "tmx"],
])("one sees over the river of %s, saved as %s, and not through a house", async (name, format) => {
  const file = folderWith({})(`copy.${format === "layered" ? "json" : format}`);
  await saveMap(await loadMap(`${ROOT}examples/town/${name}`), file);
  const collision = createCollision(await loadMap(file, { root: "/" }));
  expect(collision.solidAt(376, 216)).toBe(true);
  expect(collision.lineOfSight({ x: 328, y: 216 }, { x: 424, y: 216 })).toBe(true);
  expect(collision.lineOfSight({ x: 100, y: 140 }, { x: 100, y: 60 })).toBe(false);
});
