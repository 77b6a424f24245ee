import * as fc from "fast-check";
import { ObjectLayer, TileLayer, TileMap } from "tilewright";
import { createCollision, findReachable, TopDownMover } from "tilewright/collision";
import { resizeMap } from "tilewright/edit";
import { expect, test, vi } from "vitest";
import { runs } from "../../test/support/length.ts";
import { addRows, gidOf, level, levelTileset } from "../../test/support/level.ts";
import { worldOf } from "../../test/support/world.ts";
import { FloorWatch } from "./floor-watch.ts";

test("a mover stops at the edge of land that was painted after the collision was made", () => {
  const map = new TileMap({ tilesets: [levelTileset()] });
  const ground = map.addLayer(new TileLayer("Ground"));
  const mover = new TopDownMover(createCollision(map), { x: 40, y: 40, width: 8, height: 8 });
  const land = { col: 0, row: 0, width: 8, height: 8 };
  ground.fill(gidOf("."), land);
  mover.move(500, 0);
  expect(Math.round(mover.x)).toBe(128);
  ground.fill(0, land);
  mover.move(500, 0);
  expect(Math.round(mover.x)).toBe(628);
});

const int = (min, max) => fc.integer({ min, max });
const change = fc.record({
  kind: fc.constantFrom(
    "fill",
    "fill",
    "fill",
    "clear",
    "add",
    "remove",
    "rename",
    "raise",
    "rule",
    "resize",
    "object",
  ),
  index: int(0, 5),
  letter: fc.constantFrom(..."..# 3".split("")),
  name: fc.constantFrom("Ground", "Ground", "Main"),
  col: int(0, 18),
  row: int(0, 2),
});

function apply(map, { kind, index, letter, name, col, row }) {
  const [things, ...layers] = map.layers;
  const layer = layers[index % layers.length];
  if (kind === "add" || !layer) map.addLayer(new TileLayer(name));
  else if (kind === "fill") layer.fill(gidOf(letter), { col, row, width: 3, height: 2 });
  else if (kind === "clear") layer.fill(0, { col: 0, row: 0, width: 32, height: 8 });
  else if (kind === "remove") map.removeLayer(layer);
  else if (kind === "rename") layer.name = name;
  else if (kind === "raise") layer.elevation = 8 * (row % 2);
  else if (kind === "rule") map.tilesets[0].tileset.tile(gidOf(".") - 1).properties.set("solid", row === 0);
  else if (kind === "resize" && !map.infinite) resizeMap(map, { col: 0, row: 0, width: col + 2, height: 4 });
  else if (things.objects[0]) things.removeObject(things.objects[0]);
  else things.addObject({ x: 900, width: 4, height: 4, properties: { solid: true } });
}

function answersOf(collision) {
  const mover = new TopDownMover(collision, { x: 24, y: 8, width: 8, height: 8 });
  mover.move(400, 20);
  return [
    [mover.x, mover.y, mover.z].map((value) => Math.round(value * 100)),
    Array.from({ length: 24 }, (_, col) => collision.floorAt(16 * col + 8, 24)),
    [1, 17].map((col) => findReachable(collision, { col, row: 1 }, 3)),
  ];
}

test("after any edits to a map, or to one in a world, a collision answers as a new one does", async () => {
  const changes = fc.array(change, { minLength: 8, maxLength: 14 });
  const property = fc.asyncProperty(fc.boolean(), fc.boolean(), changes, async (infinite, inWorld, all) => {
    const map = new TileMap({ ...(infinite ? {} : { width: 20, height: 4 }), tilesets: [levelTileset()] });
    map.addLayer(new ObjectLayer("Things", { elevation: 40 }));
    map.addLayer(new TileLayer("Ground"));
    const subject = inWorld ? await worldOf([{ x: 0, y: 0, make: () => map }]) : map;
    const collision = createCollision(subject);
    for (const each of all) {
      answersOf(collision);
      apply(map, each);
      expect(answersOf(collision)).toEqual(answersOf(createCollision(subject)));
    }
  });
  await fc.assert(property, { numRuns: runs(30) });
});

test("a stated emptyGround holds whatever is painted", () => {
  const map = level(["  "]);
  map.layers[0].name = "Ground";
  const collisions = ["floor", "void"].map((emptyGround) => createCollision(map, { emptyGround }));
  const floors = () => collisions.map((collision) => collision.floorAt(24, 8));
  const before = floors();
  map.layers[0].set(0, 0, gidOf("."));
  expect([before, floors()]).toEqual([[0, -Infinity], before]);
});

test("an edit has only its own cells looked at again, with or without a floor", () => {
  const layer = new TileLayer("Ground");
  layer.fill(2, { col: 0, row: 0, width: 320, height: 320 });
  const isPlain = vi.fn((gid) => gid === 1);
  const watch = new FloorWatch(layer.chunks, isPlain);
  expect(watch.found).toBe(false);
  isPlain.mockClear();
  const edits = [
    [5, 0],
    [300, 1],
    [100, 0],
    [200, 1],
    [300, 2],
    [200, 0],
  ];
  const found = edits.map(([at, gid]) => {
    layer.set(at, at, gid);
    return watch.found;
  });
  expect(found).toEqual([false, true, true, true, true, false]);
  expect(isPlain.mock.calls.length).toBeLessThan(30);
});

function reach(rows, properties = {}) {
  const map = new TileMap({ width: 6, height: 2, tilesets: [levelTileset()] });
  addRows(map, "Ground", rows);
  for (const [name, value] of Object.entries(properties))
    map.tilesets[0].tileset.tile(0).properties.set(name, value);
  const mover = new TopDownMover(createCollision(map), { x: 8, y: 8, width: 8, height: 8 });
  mover.move(200, 0);
  return Math.round(mover.x);
}

test.each([
  {},
  { cost: 1 },
  { cost: 0 },
  { friction: 0 },
  { restitution: 1 },
  { water: true },
  { ladder: true },
])("holes in a floor with %j are holes", (properties) => expect(reach(["..."], properties)).toBe(48));

test("walls beside a floor of the usual cost change nothing, and a maze with a pond, a ladder and mud can be walked", () => {
  expect([reach(["...", "###"], { cost: 1 }), reach(["", "#~H3#"])]).toEqual([48, 92]);
});
