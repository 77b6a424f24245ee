import { cellToGround } from "tilewright";
import { createCollision, FlowField, keepApart, TopDownMover } from "tilewright/collision";
import { expect, test } from "vitest";
import { gidOf, level, terraces } from "../../../test/support/level.ts";

function chase(field, movers, speed = 1.5) {
  for (const mover of movers) {
    const { x, y } = field.directionAt(mover);
    mover.move(x * speed, y * speed);
  }
}

const closest = (movers) =>
  Math.min(
    ...movers.flatMap((a, index) => movers.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.y - b.y))),
  );

/** Two rooms, with a door in row 4 of column 8. */
const rooms = (door = 1) =>
  level(
    Array.from(
      { length: 9 },
      (_, row) => `        ${row >= 4 && row < 4 + door ? " " : "#"}${" ".repeat(16)}`,
    ),
  );

test("a heap in a corner spreads out, and nobody is pushed into a wall", () => {
  const collision = createCollision(rooms());
  const movers = Array.from(
    { length: 25 },
    () => new TopDownMover(collision, { x: 120, y: 8, width: 10, height: 10 }),
  );
  for (let frame = 0; frame < 200; frame++) {
    keepApart(movers);
    expect(movers.filter((mover) => collision.overlaps(mover.bounds) || mover.contacts.length > 0)).toEqual(
      [],
    );
  }
  expect(closest(movers)).toBeGreaterThan(9);
});

test.for([
  [8, 1, 4],
  [12, 1, 4],
  [16, 1, 0],
  [28, 2, 0],
  [28, 2, 4],
])("crowds of width %i get through a door both ways, past one who stands in it", ([width, size, row]) => {
  const collision = createCollision(rooms(size));
  const make = (x, y) => new TopDownMover(collision, { x, y, width, height: width });
  const crowd = (left) =>
    Array.from({ length: 12 / size }, (_, index) =>
      make(left + (index % 3) * 30, 20 + Math.floor(index / 3) * 30),
    );
  const [west, east, idler] = [crowd(20), crowd(170), make(136, 64 + 8 * size)];
  // The west room is so small that those who have arrived queue back to the door.
  const fields = [23, 0].map((col) => new FlowField(collision, { col, row }, { size }));
  const all = [idler, ...west.flatMap((each, index) => [each, east[index]])];
  const stragglers = () => west.filter(({ x }) => x < 144).length + east.filter(({ x }) => x > 128).length;
  for (let frame = 0; frame < 3000 && stragglers() > 0; frame++) {
    chase(fields[0], west);
    chase(fields[1], east);
    keepApart(all);
  }
  expect(stragglers()).toBe(0);
  expect(all.filter((mover) => collision.overlaps(mover.bounds))).toEqual([]);
  expect(closest(west)).toBeGreaterThan(width * 0.6);
});

test.for(["orthogonal", "isometric", "staggered", "hexagonal"])(
  "a chaser finds its way on an %s map",
  (orientation) => {
    const rows = Array.from({ length: 14 }, (_, row) => (row < 10 ? "    ##    " : "          "));
    const map = level(rows, { orientation, hexSideLength: 8, x: 7, y: -30, scale: 2 });
    const collision = createCollision(map);
    const goal = cellToGround(map, 8, 2);
    const chaser = new TopDownMover(collision, { ...cellToGround(map, 1, 2), width: 12, height: 12 });
    const field = new FlowField(collision, goal);
    for (let frame = 0; frame < 600; frame++) chase(field, [chaser]);
    expect(Math.hypot(chaser.x - goal.x, chaser.y - goal.y)).toBeLessThan(0.01);
  },
);

test("a chaser climbs to a bridge, and is not pushed by one who is under it", () => {
  const collision = createCollision(terraces());
  const [above, below] = [0, 0].map(
    (z) => new TopDownMover(collision, { x: 88, y: 56, z, width: 8, height: 8 }),
  );
  const field = new FlowField(collision, { col: 5, row: 3, z: 24 });
  for (let frame = 0; frame < 400; frame++) chase(field, [above]);
  keepApart([below, above]);
  expect([above, below].map(({ x, y, z }) => [x, y, z].map(Math.round))).toEqual([
    [88, 56, 24],
    [88, 56, 0],
  ]);
});

test("a mover with costs keeps to its water, or flies through walls", () => {
  const map = level(["~~~.#."]);
  map.tilesets[0].tileset.tile(gidOf("~") - 1).properties.set("solid", true);
  const ends = [{ water: 1, "*": Infinity }, { solid: 1 }].map((costs) => {
    const mover = new TopDownMover(createCollision(map), { x: 8, y: 8, width: 8, height: 8, costs });
    mover.move(80, 0);
    return Math.round(mover.x);
  });
  expect(ends).toEqual([48, 88]);
});

test("it takes only top-down movers", () => {
  expect(() => keepApart(undefined)).toThrow("takes a list");
  expect(() => keepApart([{ x: 0, y: 0 }])).toThrow("only TopDownMovers");
  expect(keepApart([])).toBeUndefined();
});
