import * as fc from "fast-check";
import { cellToGround, groundToCell, TileMap } from "tilewright";
import { createCollision, SideMover, TopDownMover } from "tilewright/collision";
import { expect, test } from "vitest";
import { addRows, gidOf, level, levelTileset } from "../../../test/support/level.ts";
import { worldOf } from "../../../test/support/world.ts";

const room = () => level(["    ", "", "", ""]);
const moverIn = (map, x, y, options) =>
  new TopDownMover(createCollision(map, options), { x, y, width: 8, height: 8 });
const go = (mover, dx, dy) => {
  mover.move(dx, dy);
  return [mover.x, mover.y].map((value) => Math.round(value * 10) / 10);
};

test("it stops at a finite map's edge and slides along it, unless outside is given", () => {
  const mover = moverIn(room(), 20, 20);
  expect([go(mover, 100, 10), mover.contacts]).toMatchObject([
    [60, 30],
    [{ layer: undefined, normal: { x: -1, y: 0 } }],
  ]);
  expect(go(mover, -1e9, -1e9)).toEqual([4, 4]);
  expect(
    ["open", ["left"], "solid"].map((outside) => go(moverIn(room(), 20, 20, { outside }), 100, 0)[0]),
  ).toEqual([120, 120, 60]);
  expect(go(moverIn(level([" "], { infinite: true }), 20, 20), 100, 0)).toEqual([120, 20]);
});

test("the edge is no solid for queries, or for a side view", () => {
  const collision = createCollision(room());
  const faller = new SideMover(collision, { x: 20, y: 20, width: 8, height: 8 });
  expect([go(faller, 0, 100), collision.solidAt(-5, 5)]).toEqual([[20, 120], false]);
});

test("one that starts outside is free until it has walked in, and one astride the edge can't leave", () => {
  const outside = moverIn(room(), -30, 20);
  expect([go(outside, -10, -60), go(outside, 0, 60), go(outside, 1e9, 0), go(outside, -1e9, 0)]).toEqual([
    [-40, -40],
    [-40, 20],
    [60, 20],
    [4, 20],
  ]);
  const astride = moverIn(room(), 2, 20);
  expect([go(astride, 0, 20), go(astride, -50, 0), go(astride, 20, 0), go(astride, -50, 0)]).toEqual([
    [2, 40],
    [0, 40],
    [20, 40],
    [4, 40],
  ]);
  expect(go(Object.assign(moverIn(room(), 32, 32), { width: 100 }), 0, 100)).toEqual([32, 64]);
});

test("a solid that is put on it pushes it inwards, and outwards only if there is no room", () => {
  const map = room();
  const mover = moverIn(map, 4, 24);
  map.layers[0].fill(gidOf("#"), { col: 0, row: 0, width: 1, height: 4 });
  expect(go(mover, 0, 0)).toEqual([20, 24]);
  map.layers[0].fill(gidOf("#"));
  expect(go(mover, 0, 0)).toEqual([-4, 24]);
});

test("in a world it crosses borders, waits for a map to load, and is not trapped when its own map goes", async () => {
  const world = await worldOf(
    [
      [0, 0],
      [64, 32],
    ].map(([x, y]) => ({ x, y, make: room })),
    { loaded: false },
  );
  await world.load("map 0");
  const mover = moverIn(world, 20, 48);
  expect(go(mover, 200, 0)).toEqual([60, 48]);
  await world.load("map 1");
  expect([go(mover, 200, 0), go(mover, 0, 200), go(mover, -200, 0), go(mover, 20, -44)]).toEqual([
    [124, 48],
    [124, 92],
    [68, 92],
    [88, 48],
  ]);
  world.unload("map 1");
  expect([go(mover, -200, 0), go(moverIn(world, 20, 48, { outside: "open" }), 200, 0)]).toEqual([
    [4, 48],
    [220, 48],
  ]);
});

test("on every grid, wherever the map lies, it ends each move in one of the map's cells", () => {
  const layouts = fc.record({
    orientation: fc.constantFrom("orthogonal", "isometric", "staggered", "hexagonal", "oblique"),
    staggerAxis: fc.constantFrom("x", "y"),
    staggerIndex: fc.constantFrom("odd", "even"),
    x: fc.constantFrom(0, 13.5),
    scale: fc.constantFrom(1, 2),
  });
  const distance = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.integer({ min: -400, max: 400 }));
  const moves = fc.array(fc.tuple(distance, distance), { minLength: 10, maxLength: 20 });
  const property = fc.property(layouts, fc.constantFrom(1, 8, 25), moves, (layout, size, all) => {
    const map = new TileMap({
      ...layout,
      hexSideLength: 8,
      skewX: 3,
      width: 5,
      height: 5,
      tilesets: [levelTileset()],
    });
    addRows(map, "Main", ["", "", "", "   #"]);
    const mover = new TopDownMover(createCollision(map), {
      ...cellToGround(map, 1, 2),
      width: size,
      height: size,
    });
    for (const move of all) {
      mover.move(...move);
      const { col, row } = groundToCell(map, mover.x, mover.y);
      expect([col, row].every((each) => each >= 0 && each < 5)).toBe(true);
    }
  });
  fc.assert(property, { numRuns: 80 });
});
