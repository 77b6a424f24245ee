import { MapObject, ObjectLayer } from "tilewright";
import { createCollision, findCollisionProblems, findPath, SideMover } from "tilewright/collision";
import { expect, test } from "vitest";
import { gidOf, level, polygon } from "../../test/support/level.ts";

const line = (...pairs) => Object.assign(polygon(...pairs), { shape: "polyline" });
const STRAYS = {
  "a box of no size": () => new MapObject({ x: 3, y: 3 }),
  "a box of no width": () => new MapObject({ height: 16 }),
  "a turned box of no height": () => new MapObject({ y: 9, width: 3, rotation: 30 }),
  "an ellipse of no width": () => new MapObject({ shape: "ellipse", x: 2, height: 16 }),
  "a capsule of no height": () => new MapObject({ shape: "capsule", y: 2, width: 5 }),
  "a polygon of two corners": () => polygon([0, 0], [1, 16]),
  "a polygon in a line": () => polygon([0, 0], [4, 4], [9, 9]),
  "a polygon that goes back on itself": () => polygon([0, 0], [9, 0], [9, 9], [9, 0]),
  "a polyline of no length": () => line([4, 4], [4, 4]),
};
const MARKERS = {
  "a point": () => new MapObject({ shape: "point", x: 3, y: 3 }),
  "a named box of no size": () => new MapObject({ name: "muzzle", x: 3, y: 3 }),
  text: () => new MapObject({ text: { text: "Hi" }, width: 3, height: 3 }),
};
const tileOf = (map, letter) => map.tilesets[0].tileset.tile(gidOf(letter) - 1);

test.each(Object.entries({ ...STRAYS, ...MARKERS }))("%s changes nothing that a rule says", (name, make) => {
  const map = level(["", "#-~H\\/L", "."]);
  map.addLayer(new ObjectLayer("Things")).addObject({ gid: gidOf("#"), x: 64, y: 48, width: 32, height: 8 });
  map.addLayer(new ObjectLayer("Collision")).addObject({ gid: gidOf("r"), x: 16, y: 48 });
  const collision = createCollision(map);
  const before = collision.shapes();
  for (const letter of "#-~H\\/Lr") tileOf(map, letter).shapes = [make(), ...tileOf(map, letter).shapes];
  expect(collision.shapes()).toEqual(before);
  const mover = new SideMover(collision, { x: 8, y: 12, width: 8, height: 8 });
  mover.move(0, 30);
  expect([mover.y, findPath(collision, { col: 0, row: 0 }, { col: 0, row: 1 })]).toEqual([16, undefined]);
  expect(findCollisionProblems(map)).toHaveLength(name in STRAYS ? 8 : 0);
});

test("a polyline is a thin wall on any tile, and so is a flat box that is all that a tile says", () => {
  const map = level(["#."]);
  tileOf(map, "#").shapes = [line([0, 8], [16, 8])];
  tileOf(map, ".").shapes = [new MapObject({ y: 4, width: 16 })];
  const collision = createCollision(map);
  expect([8, 24].map((x) => [collision.floorBelow(x, 0), collision.solidAt(x, 12)])).toEqual([
    [8, false],
    [4, false],
  ]);
});
