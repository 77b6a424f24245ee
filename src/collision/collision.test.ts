import * as fc from "fast-check";
import { cellToGround, groundToCell, ObjectLayer } from "tilewright";
import { createCollision } from "tilewright/collision";
import { expect, test } from "vitest";
import { runs } from "../../test/support/length.ts";
import {
  addRows,
  applyFill,
  buildLevel,
  fills,
  gidOf,
  holds,
  level,
  levelPlans,
  samplePoints,
  terraces,
} from "../../test/support/level.ts";

test("a cell holds its left and top edges, and edits and moves show at once", () => {
  const map = level(["  ", " #"]);
  const collision = createCollision(map);
  expect(
    [
      [16, 16],
      [15.99, 16],
      [31.99, 31.99],
      [32, 20],
    ].map((point) => collision.solidAt(...point)),
  ).toEqual([true, false, true, false]);
  map.layers[0].set(0, 0, gidOf("#"));
  Object.assign(map, { x: 100, y: -50, scale: 2 });
  expect(
    [
      [101, -49],
      [133, -49],
      [163, 13],
    ].map((point) => collision.solidAt(...point)),
  ).toEqual([true, false, true]);
  map.tilesets[0].tileset.tile(gidOf("#") - 1).properties.delete("solid");
  expect(collision.solidAt(101, -49)).toBe(false);
});

test("what is outside a finite map is the caller's choice", () => {
  const around = (outside) =>
    [
      [-1, 8],
      [8, -1],
      [16, 8],
      [8, 1e6],
    ].map((point) => createCollision(level([" "]), { outside }).solidAt(...point));
  expect([undefined, "solid", ["left", "right"]].map(around)).toEqual([
    [false, false, false, false],
    [true, true, true, true],
    [true, false, true, false],
  ]);
  const collision = createCollision(level([" "]), { outside: "solid" });
  expect([
    collision.whySolid(-5, 0).rule,
    collision.floorBelow(8, 2),
    collision.raycast({ x: 8, y: 8 }, { x: 1e9, y: 8 }).x,
  ]).toEqual(["outside", 16, 16]);
});

test("the floor below a point takes in slopes and one-way platforms", () => {
  const collision = createCollision(level(["     ", "  -  ", "/\\ _ ", "#### "]));
  expect([4, 20, 40, 56, 70].map((x) => collision.floorBelow(x, 0))).toEqual([44, 36, 16, 40, Infinity]);
  expect([collision.floorBelow(40, 16), collision.floorBelow(40, 17), collision.floorBelow(40, 50)]).toEqual([
    16, 48, 50,
  ]);
  expect([
    collision.floorBelow(4, -1e7),
    collision.floorBelow(4, 0, 43),
    collision.floorBelow(4, 0, 44),
  ]).toEqual([44, Infinity, 44]);
});

test("among raised layers, solids have a height and floors lie under a point", () => {
  const map = terraces({ z: 100 });
  const collision = createCollision(map);
  const [bridge, rock] = [
    [88, 56],
    [72, 24],
  ];
  expect([undefined, 124, 123.7, 120, 99].map((z) => collision.floorAt(...bridge, z))).toEqual([
    124,
    124,
    124,
    100,
    -Infinity,
  ]);
  expect([undefined, 100, 115.9, 116].map((z) => collision.solidAt(...rock, z))).toEqual([
    true,
    true,
    true,
    false,
  ]);
  expect([
    collision.floorAt(...rock, 120),
    createCollision(map, { blockHeight: 20 }).floorAt(...rock, 120),
  ]).toEqual([116, 120]);
  map.tileLayer("Terrace").name = "Overhead";
  map.tileLayer("Ground").set(5, 3, 0);
  expect(collision.floorAt(...bridge)).toBe(-Infinity);
  expect(createCollision(map, { emptyGround: "floor" }).floorAt(...bridge)).toBe(100);
});

test("liquid has a surface and a depth, and tiles have properties", () => {
  const map = level(["  ", "~H", "~ ", "~ ", "##"]);
  map
    .addLayer(new ObjectLayer("Pools"))
    .addObject({ y: 10, width: 8, height: 10, properties: { liquid: true } });
  addRows(map, "Weed", ["", "", "3"], { properties: { kind: "weed", cost: 9 } });
  const collision = createCollision(map);
  expect([collision.liquidAt(12, 40), collision.liquidAt(4, 40), collision.liquidAt(12, 12)]).toEqual([
    { surface: 16, depth: 24, bottom: 64 },
    { surface: 10, depth: 30, bottom: 64 },
    undefined,
  ]);
  expect([collision.ladderAt(20, 20), collision.ladderAt(4, 20)]).toEqual([true, false]);
  expect(
    collision.tilesAt(4, 40).map(({ layer, cell, properties }) => [layer.name, cell, properties]),
  ).toEqual([
    ["Weed", { col: 0, row: 2 }, { kind: "weed", cost: 3 }],
    ["Main", { col: 0, row: 2 }, { water: true }],
  ]);
});

test("a box overlaps only what it shares more than an edge with", () => {
  const collision = createCollision(level(["/-", "##"]));
  const boxes = [
    [0, 0, 8, 8],
    [0, 0, 8.1, 8],
    [16, 0, 16, 16],
    [16, 1, 16, 16],
    [16, 20, 0, 0],
  ];
  expect(boxes.map(([x, y, width, height]) => collision.overlaps({ x, y, width, height }))).toEqual([
    false,
    true,
    false,
    true,
    true,
  ]);
});

test("a ray gives its point, normal and cell, and slips through no seam", () => {
  const map = level(["    ", " - /", "    ", "####"]);
  const collision = createCollision(map);
  const ray = (x, y, toX, toY, options) => collision.raycast({ x, y }, { x: toX, y: toY }, options);
  expect(ray(4, 0, 4, 1e9)).toEqual({
    x: 4,
    y: expect.closeTo(48),
    distance: expect.closeTo(48),
    normal: { x: 0, y: -1, z: 0 },
    layer: map.layers[0],
    cell: { col: 0, row: 3 },
  });
  expect(ray(40, 24, 100, 24)).toMatchObject({
    x: expect.closeTo(56),
    normal: { x: expect.closeTo(-Math.SQRT1_2), y: expect.closeTo(-Math.SQRT1_2) },
  });
  expect([ray(24, 0, 24, 99).y, ray(24, 0, 24, 99, { oneWay: false }).y, ray(24, 40, 24, 0)]).toEqual([
    16,
    48,
    undefined,
  ]);
  expect([ray(32, 40, 32, 99).y, ray(24, 40, 40, 56).normal.y, ray(40, 40, 24, 56).normal.y]).toEqual([
    48, -1, -1,
  ]);
  expect([ray(4, 50, 4, 0), ray(4, 48, 4, 0)]).toMatchObject([
    { distance: 0, normal: { x: 0, y: 0 } },
    undefined,
  ]);
  expect(
    [
      [24, 48],
      [24, 49],
    ].map(([x, y]) => collision.lineOfSight({ x: 24, y: 0 }, { x, y })),
  ).toEqual([true, false]);
});

test("a ray with a height passes over blocks, and is stopped by floors", () => {
  const collision = createCollision(terraces());
  expect([8, 20].map((z) => collision.lineOfSight({ x: 72, y: 4, z }, { x: 72, y: 60, z }))).toEqual([
    false,
    true,
  ]);
  expect(collision.raycast({ x: 88, y: 56, z: 50 }, { x: 88, y: 56, z: 4 })).toMatchObject({
    z: expect.closeTo(24),
    distance: expect.closeTo(26),
    normal: { x: 0, y: 0, z: 1 },
    cell: { col: 5, row: 3 },
  });
  expect(collision.lineOfSight({ x: 8, y: 8, z: 0 }, { x: 40, y: 24, z: 8 })).toBe(true);
});

test("on every orientation, a solid tile is exactly its cell", () => {
  const property = fc.property(levelPlans("# "), (plan) => {
    const map = buildLevel({ ...plan, offsetX: 0, objects: [] });
    const collision = createCollision(map);
    const wrong = [...samplePoints(map, 400)].filter(({ x, y }) => {
      const { col, row } = groundToCell(map, x, y);
      return collision.solidAt(x, y) !== map.layers[0].get(col, row) + map.layers[1].get(col, row) > 0;
    });
    expect(wrong).toEqual([]);
  });
  fc.assert(property, { numRuns: runs(60) });
});

test("merged shapes cover exactly what solidAt says, after any edits", () => {
  const property = fc.property(levelPlans(), fc.array(fills("# /L"), { maxLength: 3 }), (plan, edits) => {
    const map = buildLevel(plan);
    const collision = createCollision(map);
    collision.solidAt(0, 0);
    for (const edit of edits) applyFill(map, edit);
    const shapes = collision.shapes().filter(({ kind }) => kind === "solid");
    expect(
      [...samplePoints(map)].filter(
        (at) => shapes.some(({ points }) => holds(points, at)) !== collision.solidAt(at.x, at.y),
      ),
    ).toEqual([]);
  });
  fc.assert(property, { numRuns: runs(60) });
});

test("any polygon, even one that crosses itself, is solid just where it is drawn", () => {
  const corner = fc.record({
    x: fc.integer({ min: -6, max: 6 }).map((n) => n * 30),
    y: fc.integer({ min: -6, max: 6 }).map((n) => n * 30),
  });
  const property = fc.property(fc.array(corner, { minLength: 3, maxLength: 12 }), (points) => {
    const map = level([" "]);
    map.addLayer(new ObjectLayer("Collision")).addObject({ points });
    const collision = createCollision(map);
    const isInside = ({ x, y }) =>
      points.filter((to, index) => {
        const from = points.at(index - 1);
        return from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y);
      }).length %
        2 ===
      1;
    expect(
      [...samplePoints(map, 400)].filter((at) => isInside(at) !== collision.solidAt(at.x, at.y)),
    ).toEqual([]);
  });
  fc.assert(property, { numRuns: runs(300) });
});

test("a ray stops where solidAt first says so", () => {
  const cell = fc.record({ col: fc.integer({ min: -16, max: 20 }), row: fc.integer({ min: -16, max: 20 }) });
  const property = fc.property(levelPlans(), cell, cell, (plan, ...ends) => {
    const map = buildLevel(plan);
    const collision = createCollision(map);
    const [from, to] = ends.map(({ col, row }) => cellToGround(map, col, row));
    from.x += 0.123;
    from.y += 0.057;
    to.y += 0.321;
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const solidAfter = (distance) =>
      collision.solidAt(
        from.x + ((to.x - from.x) * distance) / length,
        from.y + ((to.y - from.y) * distance) / length,
      );
    const hit = collision.raycast(from, to, { oneWay: false });
    expect(
      Array.from({ length: Math.floor(hit?.distance ?? length) }, (_, distance) => solidAfter(distance)),
    ).not.toContain(true);
    expect(!hit || solidAfter(hit.distance + 1e-6)).toBe(true);
  });
  fc.assert(property, { numRuns: runs(200) });
});

test.for([
  ["is an await missing", () => createCollision(Promise.resolve())],
  ['no layer "Walls"', () => createCollision(level(["#"]), { layers: ["Walls"] })],
  ["not a choice for outside", () => createCollision(level(["#"]), { outside: true })],
  ["blockHeight must be a number above 0", () => createCollision(level(["#"]), { blockHeight: 0 })],
  ["x must be a finite number", () => createCollision(level(["#"])).solidAt({ x: 1, y: 1 })],
  ["z must be a finite number", () => createCollision(level(["#"])).solidAt(1, 1, NaN)],
  ["runs between two points", () => createCollision(level(["#"])).raycast(0, 0, 9, 9)],
])("a wrong call says: %s", ([message, call]) => {
  expect(call).toThrow(message);
});
