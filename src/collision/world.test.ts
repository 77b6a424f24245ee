import * as fc from "fast-check";
import { groundToCell, ObjectLayer, TileLayer, TileMap } from "tilewright";
import {
  createCollision,
  findPath,
  findReachable,
  GridWalker,
  SideMover,
  TopDownMover,
} from "tilewright/collision";
import { expect, test } from "vitest";
import { runs } from "../../test/support/length.ts";
import { addRows, gidOf, holds, level, levelTileset } from "../../test/support/level.ts";
import { cut, worldOf } from "../../test/support/world.ts";

const int = (min, max) => fc.integer({ min, max });
const even = int(1, 9).map((half) => 2 * half);
const point = fc.record({
  x: int(-300, 3500).map((at) => at / 10 + 0.013),
  y: int(-300, 3500).map((at) => at / 10 + 0.027),
});
const fill = fc.record({
  layer: fc.constantFrom(0, 0, 0, 1),
  letter: fc.constantFrom(..."###/\\_LO-~H3>".split("")),
  col: int(0, 19),
  row: int(0, 19),
  width: int(1, 6),
  height: int(1, 4),
});
const plans = fc.record({
  orientation: fc.constantFrom("orthogonal", "orthogonal", "isometric", "staggered", "hexagonal", "oblique"),
  elevation: fc.constantFrom(0, 8),
  fills: fc.array(fill, { minLength: 6, maxLength: 20 }),
  col: even,
  row: even,
});

/** The collisions of a random map, and of the same map cut into four. */
async function both({ orientation, elevation, fills, col, row }, options) {
  const whole = new TileMap({
    orientation,
    hexSideLength: 8,
    skewX: 4,
    width: 20,
    height: 20,
    tilesets: [levelTileset()],
  });
  whole.addLayer(new TileLayer("Main"));
  whole.addLayer(new TileLayer("Upper", { elevation }));
  for (const { layer, letter, ...region } of fills) whole.layers[layer].fill(gidOf(letter), region);
  return [whole, await worldOf(cut(whole, [col], [row]))].map((each) => createCollision(each, options));
}

const round = (value) =>
  JSON.parse(
    JSON.stringify(value ?? null, (_, each) => (typeof each === "number" ? Math.round(each * 1e3) : each)),
  );

/** Rooms side by side, each drawn in letters. */
const rooms = (all, options) =>
  worldOf(
    all.map((rows, index) => ({ x: index * 16 * rows[0].length, y: 0, make: () => level(rows) })),
    options,
  );

test("a map that is cut into a world answers queries like the whole", async () => {
  const outsides = fc.constantFrom("open", "solid");
  const points = fc.array(point, { minLength: 30, maxLength: 30 });
  const property = fc.asyncProperty(plans, outsides, points, async (plan, outside, all) => {
    const [expected, actual] = (await both(plan, { outside })).map((collision) => {
      const shapes = collision.shapes().filter(({ kind }) => kind === "solid");
      return all.map(({ x, y }, index) => [
        collision.solidAt(x, y),
        collision.ladderAt(x, y),
        collision.liquidAt(x, y),
        collision.floorBelow(x, y, 400),
        collision.floorAt(x, y, 30),
        collision.overlaps({ x, y, width: 20, height: 9 }),
        collision.tilesAt(x, y).map(({ gid }) => gid),
        collision.raycast({ x, y }, all.at(index - 1))?.distance,
        outside === "open" && shapes.some((shape) => holds(shape.points, { x, y })),
      ]);
    });
    expect(round(actual)).toEqual(round(expected));
  });
  await fc.assert(property, { numRuns: runs(60) });
});

test("movers and paths go through it as through the whole", async () => {
  const property = fc.asyncProperty(
    plans,
    fc.array(point, { minLength: 6, maxLength: 6 }),
    async (plan, all) => {
      const [expected, actual] = (await both(plan, { outside: "solid" })).map((collision) => {
        const movers = [SideMover, TopDownMover].map(
          (Mover) => new Mover(collision, { ...all[0], width: 9, height: 13 }),
        );
        const [start, goal] = all.map(({ x, y }) => groundToCell(collision.map, x, y));
        const track = (mover, to) => [mover.move(to.x - mover.x, to.y - mover.y), mover.x, mover.y, mover.z];
        return [
          movers.map((mover) => all.map((to) => track(mover, to))),
          findPath(collision, start, goal)?.length,
          findReachable(collision, start, 12, { diagonal: true })
            .map((cell) => JSON.stringify(round(cell)))
            .toSorted(),
        ];
      });
      expect(round(actual)).toEqual(round(expected));
    },
  );
  await fc.assert(property, { numRuns: runs(60) });
});

test("a hit names the layer and the cell in their own map", async () => {
  const world = await rooms([["...."], ["..#."]]);
  const hit = createCollision(world).raycast({ x: 1, y: 8 }, { x: 200, y: 8 });
  expect(hit).toMatchObject({ x: 96, cell: { col: 2, row: 0 } });
  expect(world.entryOf(hit.layer.map).name).toBe("map 1");
});

test("it follows maps that come, go, move and are edited", async () => {
  const world = await rooms([["...."], ["...#"]], { loaded: false });
  const [open, walled] = ["open", "solid"].map((outside) => createCollision(world, { outside }));
  const state = () => [
    open.solidAt(120, 8),
    walled.solidAt(70, 8),
    findPath(open, { col: 0, row: 0 }, { col: 6, row: 0 })?.length,
  ];
  expect(state()).toEqual([false, true, undefined]);
  await world.load("map 0");
  expect(state()).toEqual([false, true, undefined]);
  const right = await world.load("map 1");
  expect(state()).toEqual([true, false, 7]);
  right.layers[0].set(0, 0, gidOf("#"));
  expect(state()).toEqual([true, true, undefined]);
  right.layers[0].set(0, 0, 0);
  right.x += 16;
  expect(state()).toEqual([false, true, undefined]);
  right.x -= 16;
  expect(state()).toEqual([true, false, 7]);
  world.unload("map 1");
  expect(state()).toEqual([false, true, undefined]);
  expect(walled.whySolid(70, 8)).toMatchObject({ rule: "outside" });
});

test("a walker crosses a border, and hears of the areas beyond it", async () => {
  const world = await rooms([
    ["...", "##."],
    ["#..", "..."],
  ]);
  world.maps[1]
    .addLayer(new ObjectLayer("Areas"))
    .addObject({ name: "porch", x: 16, y: 16, width: 16, height: 16 });
  const walker = new GridWalker(createCollision(world), { col: 0, row: 0 });
  const entered = [];
  walker.on("enter-area", ({ name }) => entered.push(name));
  walker.walkTo({ col: 4, row: 0 });
  walker.update(5000);
  expect([walker.x, walker.y, entered]).toEqual([72, 8, ["porch"]]);
});

test("each map keeps its own floor, and one with other cells its own shapes", async () => {
  const island = new TileMap({ width: 2, height: 1, tilesets: [levelTileset()] });
  addRows(island, "Ground", ["."]);
  const coarse = new TileMap({ width: 2, height: 1, tileWidth: 40, tilesets: [levelTileset()] });
  addRows(coarse, "Main", [" #"]);
  const world = await worldOf([
    { x: 0, y: 0, make: () => island },
    { x: 37, y: 0, make: () => coarse },
  ]);
  const collision = createCollision(world, { layers: ["Ground", "Main", "Cave"] });
  expect([8, 24, 34, 50].map((x) => collision.floorAt(x, 8))).toEqual([0, -Infinity, -Infinity, 0]);
  expect(collision.shapes().map(({ points }) => points.map(({ x, y }) => `${x},${y}`).toSorted())).toEqual([
    ["117,0", "117,40", "77,0", "77,40"],
  ]);
});

test("what a world can't do is refused", async () => {
  const world = await rooms([["."]]);
  expect(() => createCollision(world, { outside: ["left"] })).toThrow('"open" or "solid"');
  world.maps[0].scale = 2;
  expect(() => createCollision(world)).toThrow("only at a scale of 1");
});
