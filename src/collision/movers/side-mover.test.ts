import * as fc from "fast-check";
import { findObjects, ObjectLayer } from "tilewright";
import { createCollision, SideMover, TopDownMover } from "tilewright/collision";
import { expect, test } from "vitest";
import { runs } from "../../../test/support/length.ts";
import { buildLevel, gidOf, level, levelPlans } from "../../../test/support/level.ts";

const moverIn = (map, x, y, options) =>
  new SideMover(createCollision(Array.isArray(map) ? level(map) : map), {
    x,
    y,
    width: 10,
    height: 14,
    ...options,
  });
const at = ({ x, y }) => [x, y].map((value) => Math.round(value * 1e4) / 1e4);

test.for([30, 1e4, 1e12])(
  "it stops at a one-pixel wall and at the floor at %d pixels a move, and says what it met",
  (speed) => {
    const map = level(["       ", "       ", "#######"]);
    const wall = map
      .addLayer(new ObjectLayer("Collision"))
      .addObject({ x: 40, y: -1e5, width: 1, height: 2e5 });
    const mover = moverIn(map, 8, 10);
    mover.move(speed, 0);
    expect([...at(mover), mover.onWall, mover.onGround]).toEqual([35, 10, 1, false]);
    mover.move(speed, speed);
    expect([...at(mover), mover.onWall, mover.onGround]).toEqual([35, 32, 1, true]);
    expect(mover.contacts).toMatchObject([
      { object: wall, normal: { x: -1, y: 0 } },
      { cell: { row: 2 }, normal: { x: 0, y: -1 }, oneWay: false },
    ]);
  },
);

test("it slides along a floor over chunk borders, and up a wall, and never catches", () => {
  const mover = moverIn(["#", "#", "#", "#".repeat(70)], 21, 48);
  for (let step = 1; step <= 300; step++) {
    mover.move(3.1, 2);
    expect([...at(mover), mover.onGround, mover.onWall]).toEqual([
      ...at({ x: 21 + 3.1 * step, y: 48 }),
      true,
      0,
    ]);
  }
  mover.move(-2000, 2);
  for (let step = 1; step <= 8; step++) {
    mover.move(-4, -4);
    expect([...at(mover), mover.onCeiling]).toEqual([21, 48 - 4 * step, false]);
  }
});

test.for([0.4, 2, 7, 23])(
  "it goes over a hill at %d pixels a move, both ways, without leaving the ground or slowing",
  (speed) => {
    const mover = moverIn(["", "", "     /#\\", "    /###\\", "#".repeat(16)], 20, 64);
    for (const way of [1, -1]) {
      for (let step = 0; step < 170 / speed; step++) {
        const { x } = mover;
        mover.move(way * speed, 0.3);
        const top = Math.min(64, Math.max(32, 128 - (mover.x + 5), mover.x - 5 - 80));
        expect([mover.x - x, mover.y, mover.onGround]).toEqual([
          expect.closeTo(way * speed),
          expect.closeTo(top),
          true,
        ]);
      }
    }
  },
);

test("it stands still on a slope, stops where one runs into a wall, and slides off one that is too steep", () => {
  const mover = moverIn(["   #", "  /#", " /##", "####"], 20, 0);
  mover.move(0, 100);
  const rest = at(mover);
  mover.move(0, 100);
  expect([rest, at(mover)]).toEqual([
    [20, 39],
    [20, 39],
  ]);
  for (let step = 0; step < 30; step++) mover.move(3, 1);
  expect([...at(mover), mover.onWall, mover.onGround]).toEqual([43, 16, 1, true]);

  const climber = moverIn(["", "  S#", "####"], 8, 32);
  for (let step = 0; step < 30; step++) climber.move(3, 1);
  expect([...at(climber), climber.onWall]).toEqual([35, 32, 1]);
  climber.x = 41;
  climber.y = 10;
  for (let step = 0; step < 30; step++) climber.move(0, 2);
  expect([...at(climber), climber.onGround]).toEqual([35, 32, true]);
});

test("it jumps through a one-way platform just overhead at full height, lands on it, and drops through on request", () => {
  const mover = moverIn(["", "", "---", "", "---", "", "###"], 24, 96);
  for (let step = 0; step < 10; step++) mover.move(0, -7);
  expect([mover.y, mover.onCeiling, mover.onGround]).toEqual([26, false, false]);
  mover.move(0, 500);
  expect([mover.y, mover.contacts[0].oneWay]).toEqual([32, true]);
  mover.move(0, 500, { dropThrough: true });
  expect(mover.y).toBe(64);
  mover.move(0, 0, { dropThrough: true });
  mover.move(0, 500);
  mover.move(0, 500, { dropThrough: true });
  expect([mover.y, mover.onGround]).toEqual([96, true]);
});

test("it hits its head, steps over a ledge no higher than its step, and falls off an edge", () => {
  const map = level(["#", "", "  _  ", "####"]);
  const mover = moverIn(map, 8, 48);
  mover.move(0, -99);
  expect([mover.y, mover.onCeiling]).toEqual([30, true]);
  mover.move(0, 99);
  mover.move(30, 1);
  expect(at(mover)).toEqual([27, 48]);
  mover.stepHeight = 8;
  mover.move(10, 1);
  expect(at(mover)).toEqual([37, 40]);
  mover.move(40, 0);
  expect([...at(mover), mover.onGround]).toEqual([77, 48, false]);
});

test("it climbs a ladder to its top, stands there, and climbs down", () => {
  const mover = moverIn(["", "#H#", " H", " H", "###"], 4, 64);
  mover.move(0, -3, { climb: true });
  expect([mover.atLadder, mover.climbing]).toEqual([false, false]);
  mover.move(20, 3);
  mover.move(0, -3, { climb: true });
  mover.move(0, 0, { climb: true });
  expect([...at(mover), mover.climbing]).toEqual([24, 61, true]);
  for (let step = 0; step < 30; step++) mover.move(0, -7, { climb: true });
  expect([mover.y, mover.onGround, mover.climbing, mover.atLadder]).toEqual([16, true, false, true]);
  mover.move(0, 9);
  expect(mover.y).toBe(16);
  for (let step = 0; step < 30; step++) mover.move(0, 7, { climb: true });
  expect([mover.y, mover.onGround, mover.climbing]).toEqual([64, true, false]);
});

test.for([
  [
    "a steep notch",
    [
      [40, 100],
      [50, 115],
      [60, 100],
    ],
  ],
  [
    "a gentle slope's foot at a steep one",
    [
      [20, 108],
      [52, 115],
      [61, 102],
      [69, 87],
    ],
  ],
])("it stands in %s, and a long fall takes it no farther across than it asks", ([, line]) => {
  const map = level([" "], { infinite: true });
  map.addLayer(new ObjectLayer("Collision")).addObject({
    points: line
      .concat([
        [99, 200],
        [0, 200],
      ])
      .map(([x, y]) => ({ x, y })),
  });
  const mover = moverIn(map, 52, 80);
  for (let step = 0; step < 40; step++) mover.move(0.2, 3);
  const { x, onGround } = mover;
  mover.move(-1.5, 60);
  expect([onGround, mover.onGround, x - mover.x <= 1.5001]).toEqual([true, true, true]);
});

test("off the middle of a ladder, it finds its way into the shaft", () => {
  const mover = moverIn(["", "#H#", " H", "###"], 18, 48);
  for (let step = 0; step < 60; step++) mover.move(0, -1, { climb: true });
  expect([mover.y, mover.onGround]).toEqual([16, true]);
});

test("it gets out of a tile that is put on it", () => {
  const map = level(["   ", "   ", "###"]);
  const mover = moverIn(map, 14, 32);
  map.layers[0].set(1, 1, gidOf("#"));
  mover.move(0, 1);
  expect(at(mover)).toEqual([11, 32]);
});

test("it never ends inside a solid", () => {
  const distance = fc.oneof(
    fc.constant(0),
    fc.integer({ min: -16, max: 16 }),
    fc.double({ min: -30, max: 30, noNaN: true }),
    fc.integer({ min: -400, max: 400 }),
  );
  const moves = fc.array(
    fc.tuple(distance, distance, fc.record({ dropThrough: fc.boolean(), climb: fc.boolean() })),
    { minLength: 20, maxLength: 60 },
  );
  const size = fc.constantFrom(3, 10, 16, 25);
  const property = fc.property(
    levelPlans("####  /\\_LSO-H"),
    size,
    size,
    moves,
    (plan, width, height, all) => {
      const collision = createCollision(buildLevel(plan));
      const mover = new SideMover(collision, { x: 8, y: 0, width, height, stepHeight: 3 });
      for (const move of all) {
        mover.move(...move);
        expect(collision.overlaps({ x: mover.x - width / 2, y: mover.y - height, width, height })).toBe(
          false,
        );
      }
    },
  );
  fc.assert(property, { numRuns: runs(300) });
});

test("on any hand-drawn ground it comes to stand, and from standing goes no farther across than it asks", () => {
  const heights = fc.array(fc.integer({ min: 100, max: 135 }), { minLength: 16, maxLength: 16 });
  const pushes = fc.array(fc.constantFrom(-3, -1.5, 0, 0.7, 3), { minLength: 6, maxLength: 6 });
  const property = fc.property(heights, pushes, (line, all) => {
    const map = level(Array(12).fill(" ".repeat(15)));
    const points = [...line.map((y, index) => ({ x: index * 16, y })), { x: 240, y: 192 }, { x: 0, y: 192 }];
    map.addLayer(new ObjectLayer("Collision")).addObject({ points });
    const mover = new SideMover(createCollision(map, { outside: "solid" }), {
      x: 120,
      y: 50,
      width: 10,
      height: 14,
    });
    for (const push of all) {
      for (let step = 0; step < 20; step++) {
        const { x, onGround } = mover;
        mover.move(push, onGround ? 0.2 : 8);
        expect(onGround ? Math.abs(mover.x - x) : 0).toBeLessThan(Math.abs(push) + 0.2);
      }
      for (let step = 0; step < 30 && !mover.onGround; step++) mover.move(push, 8);
      expect(mover.onGround).toBe(true);
    }
  });
  fc.assert(property, { numRuns: runs(200) });
});

test("a mover is given to a query by its bounds, and is refused as a rectangle", () => {
  const map = level(["  ", "##"]);
  map.addLayer(new ObjectLayer("Things")).addObject({ x: 4, y: 4, width: 4, height: 4 });
  const collision = createCollision(map);
  const box = { x: 8, y: 16, width: 10, height: 14 };
  const mover = new SideMover(collision, box);
  expect(mover.bounds).toEqual({ ...box, x: 3, y: 2 });
  expect(new TopDownMover(collision, box).bounds).toEqual({ ...box, x: 3, y: 9 });
  expect([findObjects(map, { area: mover.bounds }).length, collision.overlaps(mover.bounds)]).toEqual([
    1,
    false,
  ]);
  expect(() => findObjects(map, { area: mover })).toThrow("the mover's bounds");
  expect(() => collision.overlaps(mover)).toThrow("the mover's bounds");
});

test("of two tiles that make one face, it meets the one nearer to its middle", () => {
  const collision = createCollision(level(["##", "", "", "##"]));
  for (const [x, col] of [
    [14, 0],
    [18, 1],
  ]) {
    const mover = new SideMover(collision, { x, y: 40, width: 10, height: 14 });
    mover.move(0, -50);
    expect(mover.contacts.map(({ cell }) => cell)).toEqual([{ col, row: 0 }]);
    mover.move(0, 50);
    expect(mover.contacts.map(({ cell }) => cell)).toEqual([{ col, row: 3 }]);
  }
});
