import * as fc from "fast-check";
import { createCollision, TopDownMover } from "tilewright/collision";
import { expect, test } from "vitest";
import { buildLevel, level, levelPlans, terraces } from "../../../test/support/level.ts";

const moverIn = (map, x, y, options) =>
  new TopDownMover(createCollision(map), { x, y, width: 12, height: 12, ...options });
const at = ({ x, y, z }) => [x, y, z].map((value) => Math.round(value * 10) / 10);

test("it slides along a wall, stops in a corner, and passes nothing at any speed", () => {
  const mover = moverIn(level(["#####", "    #", "    #"]), 8, 30);
  mover.move(20, -20);
  expect([at(mover), mover.contacts[0].normal]).toEqual([[28, 22, 0], { x: 0, y: 1 }]);
  mover.move(1e9, -1e9);
  expect(at(mover)).toEqual([58, 22, 0]);
});

test("it slips round a corner into a doorway, but not along a whole wall", () => {
  const map = level(["## ##", "", ""]);
  const [near, far] = [35, 30].map((x) => moverIn(map, x, 30));
  for (let step = 0; step < 10; step++) for (const mover of [near, far]) mover.move(0, -2);
  expect([at(near), at(far)]).toEqual([
    [38, 13, 0],
    [30, 22, 0],
  ]);
});

test("a side blocks from one way only", () => {
  const mover = moverIn(level([" > "]), 8, 8);
  mover.move(30, 0);
  expect(mover.x).toBe(10);
  mover.x = 42;
  mover.move(-34, 0);
  expect(mover.x).toBe(8);
});

test.for([1, 500])(
  "it climbs stairs, crosses a bridge and stops at its end, at %d pixels a move",
  (speed) => {
    const map = terraces();
    const mover = moverIn(map, 8, 24);
    const walk = (x, y) => {
      for (let left = Math.abs(x + y); left > 0; left -= speed)
        mover.move(...[x, y].map((each) => Math.sign(each) * Math.min(speed, left)));
      return at(mover);
    };
    expect([walk(32, 0), walk(48, 0), walk(0, 200), walk(0, -56), walk(-80, 0)]).toEqual([
      [40, 24, 8],
      [88, 24, 24],
      [88, 80, 24],
      [88, 24, 24],
      [8, 24, 0],
    ]);
    Object.assign(mover, { x: 88, y: 56, z: 24, ledges: "drop" });
    expect(walk(-30, 0)).toEqual([58, 56, 0]);
  },
);

test("it starts and walks under a bridge, unless it is too tall, and is stopped by a terrace", () => {
  const map = terraces();
  expect([moverIn(map, 88, 56).z, moverIn(map, 88, 24).z, moverIn(map, 40, 24).z]).toEqual([0, 24, 8]);
  const [short, tall] = [16, 30].map((headroom) => moverIn(map, 40, 56, { headroom }));
  for (const mover of [short, tall]) mover.move(80, 0);
  expect([at(short), at(tall)]).toEqual([
    [120, 56, 0],
    [74, 56, 0],
  ]);
  short.move(-48, 0);
  short.move(0, -40);
  expect(at(short)).toEqual([72, 38, 0]);
});

test("it slides along the edge of a void", () => {
  const map = level(["...", "   "]);
  map.layers[0].name = "Ground";
  const mover = moverIn(map, 8, 8);
  mover.move(20, 20);
  expect(at(mover)).toEqual([28, 16, 0]);
});

test("it never ends inside a solid", () => {
  const distance = fc.oneof(
    fc.constant(0),
    fc.integer({ min: -16, max: 16 }),
    fc.double({ min: -30, max: 30, noNaN: true }),
    fc.integer({ min: -400, max: 400 }),
  );
  const moves = fc.array(fc.tuple(distance, distance), { minLength: 20, maxLength: 60 });
  const size = fc.constantFrom(3, 10, 16, 25);
  const property = fc.property(
    levelPlans("####  ../_LSO>"),
    fc.constantFrom(0, 0, 6, -10),
    size,
    size,
    moves,
    (plan, elevation, width, height, all) => {
      const map = buildLevel(plan);
      map.layers[1].elevation = elevation;
      const collision = createCollision(map);
      const mover = new TopDownMover(collision, { x: 8, y: 0, width, height });
      for (const move of all) {
        mover.move(...move);
        expect(
          collision.overlaps({ x: mover.x - width / 2, y: mover.y - height / 2, width, height }, mover.z),
        ).toBe(false);
      }
    },
  );
  fc.assert(property, { numRuns: 200 });
});
