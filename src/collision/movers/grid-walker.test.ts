import { cellToGround, ObjectLayer } from "tilewright";
import { createCollision, GridWalker, walkerAt } from "tilewright/collision";
import { expect, test } from "vitest";
import { gidOf, level, terraces } from "../../../test/support/level.ts";

const EVENTS = ["leave-cell", "enter-cell", "leave-area", "enter-area", "blocked", "arrive"];

function listen(walker, types = EVENTS) {
  const heard = [];
  for (const type of types)
    walker.on(type, ({ name, col, row }) => heard.push(`${type} ${name ?? `${col},${row}`}`));
  return heard;
}

test("it walks smoothly while a direction is held, carrying time from step to step, and faces what stops it", () => {
  const walker = new GridWalker(createCollision(level(["   #"])), { col: 0, row: 0, speed: 10 });
  const heard = listen(walker);
  walker.direction = "right";
  walker.update(25);
  expect([walker.x, walker.y, walker.moving, walker.cell, walker.facing]).toEqual([
    12,
    8,
    true,
    { col: 0, row: 0 },
    "right",
  ]);
  walker.update(125);
  expect(walker.x).toBeCloseTo(32);
  walker.update(1000);
  walker.update(1000);
  expect([walker.x, walker.moving, walker.ahead]).toEqual([40, false, { col: 3, row: 0 }]);
  expect(heard).toEqual([
    "leave-cell 0,0",
    "enter-cell 1,0",
    "leave-cell 1,0",
    "enter-cell 2,0",
    "blocked 3,0",
  ]);
  expect([walker.step("up"), walker.facing]).toEqual([false, "up"]);
});

test("two walkers never share a cell, nor cross at a corner", () => {
  const collision = createCollision(level(["   ", "   "]));
  const [west, east] = [0, 2].map((col) => new GridWalker(collision, { col, row: 0 }));
  expect([west.step("right"), east.step("left"), east.step("down-left")]).toEqual([true, false, false]);
  expect([0, 1].map((col) => walkerAt(collision, { col, row: 0 }))).toEqual([west, west]);
  west.update(250);
  expect(walkerAt(collision, { col: 0, row: 0 })).toBeUndefined();
  expect(() => east.place({ col: 1, row: 0 })).toThrow("Another walker is in cell (1, 0)");
  west.destroy();
  expect(east.step("left")).toBe(true);
});

test("a side blocks entry from that side only", () => {
  const walker = new GridWalker(createCollision(level([" > "])), { col: 2, row: 0 });
  walker.direction = "left";
  walker.update(1000);
  expect([walker.cell.col, walker.step("right")]).toEqual([0, false]);
});

test("it hears of object areas, and a listener can send it elsewhere", () => {
  const map = level(["      "]);
  const areas = map.addLayer(new ObjectLayer("Areas"));
  areas.addObject({ name: "rug", x: 16, width: 32, height: 16 });
  areas.addObject({ name: "door", x: 64, width: 16, height: 16 });
  const walker = new GridWalker(createCollision(map), { col: 0, row: 0 });
  const heard = listen(walker, ["enter-area", "leave-area"]);
  walker.on("enter-area", ({ name }) => name === "door" && walker.place({ col: 0, row: 0 }));
  walker.walkTo({ col: 5, row: 0 });
  walker.update(5000);
  expect([heard, walker.cell.col]).toEqual([["enter-area rug", "leave-area rug", "enter-area door"], 0]);
});

test("it walks to a cell, finds another way when one closes, and gives up when there is none", () => {
  const map = level(["    ", " ## ", "    "]);
  const collision = createCollision(map);
  const walker = new GridWalker(collision, { col: 0, row: 0 });
  const heard = listen(walker, ["arrive", "blocked"]);
  expect([walker.walkTo({ col: 1, row: 1 }), walker.walkTo({ col: 3, row: 0 }), walker.path.length]).toEqual([
    false,
    true,
    3,
  ]);
  const other = new GridWalker(collision, { col: 2, row: 0 });
  walker.update(250 * 9);
  expect(walker.cell).toEqual({ col: 3, row: 0 });
  walker.walkTo({ col: 0, row: 0 });
  map.layers[0].set(1, 2, gidOf("#"));
  walker.update(5000);
  expect([heard, other.cell.col]).toEqual([["arrive 3,0", "blocked 1,2"], 2]);
});

test("it climbs stairs, and crosses a bridge over another walker", () => {
  const collision = createCollision(terraces());
  const [over, under] = [
    { col: 0, row: 1 },
    { col: 5, row: 3 },
  ].map((cell) => new GridWalker(collision, cell));
  over.walkTo({ col: 5, row: 4, z: 24 });
  over.update(10_000);
  expect([over.cell, over.z, under.z, over.step("left")]).toEqual([{ col: 5, row: 4, z: 24 }, 24, 0, false]);
});

test("on hexagons it has six directions", () => {
  const map = level(["   ", "   ", "   "], { orientation: "hexagonal", hexSideLength: 8 });
  const walker = new GridWalker(createCollision(map), { col: 1, row: 1 });
  walker.step("up-right");
  walker.update(250);
  expect({ x: walker.x, y: walker.y }).toEqual(cellToGround(map, 2, 0));
  expect(() => walker.step("up")).toThrow("not a direction on this map");
});

test("it can't be put in a wall, but can leave one that is built on it", () => {
  const map = level(["  #"]);
  const collision = createCollision(map);
  expect(() => new GridWalker(collision, { col: 2, row: 0 })).toThrow("can't stand in cell (2, 0)");
  const walker = new GridWalker(collision, { col: 1, row: 0 });
  map.layers[0].set(1, 0, gidOf("#"));
  expect([walker.step("right"), walker.step("left")]).toEqual([false, true]);
});

test("it turns to face a cell, across a side and never a corner, but not in mid-step", () => {
  const walker = new GridWalker(createCollision(level(["   ", "   ", "   "])), { col: 1, row: 1 });
  const facing = ([col, row]) => (walker.face({ col, row }), walker.facing);
  expect(
    [
      [0, 1],
      [1, 1],
      [9, 3],
      [0, -4],
      [1, 2],
    ].map(facing),
  ).toEqual(["left", "left", "right", "up", "down"]);
  walker.step("left");
  expect(facing([2, 1])).toBe("left");
  expect(() => walker.face({ x: 1, y: 1 })).toThrow("col");
});
