import * as fc from "fast-check";
import { Camera, ObjectLayer, TileMap } from "tilewright";
import { createCollision, findPath, findReachable } from "tilewright/collision";
import { expect, test } from "vitest";
import { runs } from "../../../test/support/length.ts";
import { addRows, gidOf, level, levelTileset, terraces } from "../../../test/support/level.ts";

const cell = (col, row, z) => (z === undefined ? { col, row } : { col, row, z });
const text = (path) => path && path.map((each) => Object.values(each).join()).join(" ");
const pathIn = (rows, from, to, options) =>
  text(findPath(createCollision(level(rows)), cell(...from), cell(...to), options));

test("a path has both its ends, stays on the map, and is undefined if there is none", () => {
  expect(findPath(createCollision(level([" # ", "   "])), cell(0, 0), cell(2, 0))).toEqual([
    cell(0, 0),
    cell(0, 1),
    cell(1, 1),
    cell(2, 1),
    cell(2, 0),
  ]);
  const ends = [
    [
      [0, 0],
      [0, 0],
    ],
    [
      [0, 0],
      [2, 0],
    ],
    [
      [0, 0],
      [1, 0],
    ],
    [
      [1, 0],
      [0, 0],
    ],
    [
      [0, 0],
      [-1, 0],
    ],
  ];
  expect(ends.map((each) => pathIn([" # "], ...each))).toEqual([
    "0,0",
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});

test("a diagonal step cuts no corner", () => {
  expect(
    [
      ["  ", "  "],
      [" #", "  "],
      [" #", "# "],
    ].map((rows) => pathIn(rows, [0, 0], [1, 1], { diagonal: true })),
  ).toEqual(["0,0 1,1", "0,0 0,1 1,1", undefined]);
});

test("it minds costs, sides, fences and the caller's own blocks", () => {
  expect(pathIn([" 33 ", "    "], [0, 0], [3, 0])).toBe("0,0 0,1 1,1 2,1 3,1 3,0");
  expect([pathIn([" > "], [0, 0], [2, 0]), pathIn([" > "], [2, 0], [0, 0])]).toEqual([
    undefined,
    "2,0 1,0 0,0",
  ]);
  expect(
    pathIn(["  ", "  "], [0, 0], [1, 1], { diagonal: true, blocked: (col, row) => col === 0 && row === 1 }),
  ).toBe("0,0 1,0 1,1");
  const map = level(["  ", "  "]);
  map.addLayer(new ObjectLayer("Collision")).addObject({
    shape: "polyline",
    x: 16,
    points: [
      { x: 0, y: 0 },
      { x: 0, y: 16 },
    ],
  });
  expect(
    [
      [0, 1],
      [1, 0],
    ].map(([from, to]) => findPath(createCollision(map), cell(from, 0), cell(to, 0)).length),
  ).toEqual([4, 4]);
});

test("a maze of walls alone has a floor everywhere, and a drawn ground only where it is drawn", () => {
  const [maze, island] = [
    ["3 #", "   "],
    [".  ", "..."],
  ].map((rows) => level(rows));
  maze.layers[0].name = island.layers[0].name = "Ground";
  expect([maze, island].map((map) => text(findPath(createCollision(map), cell(0, 0), cell(1, 0))))).toEqual([
    "0,0 1,0",
    undefined,
  ]);
});

test("it takes stairs, and goes under a bridge or over it", () => {
  const collision = createCollision(terraces());
  expect(text(findPath(collision, cell(4, 3), cell(6, 3)))).toBe("4,3,0 5,3,0 6,3,0");
  expect(text(findPath(collision, cell(1, 1), cell(5, 3, 24)))).toBe(
    "1,1,0 2,1,8 3,1,16 4,1,24 5,1,24 5,2,24 5,3,24",
  );
  expect(findPath(collision, cell(1, 1), cell(5, 3, 24), { stepHeight: 7 })).toBeUndefined();
  expect(findPath(collision, cell(4, 3), cell(6, 3), { headroom: 30 })).toHaveLength(7);
});

test("the nearest cell can stand in for a goal, and a budget ends a search of an endless map", () => {
  expect(pathIn(["   # "], [0, 0], [4, 0], { nearest: true })).toBe("0,0 1,0 2,0");
  const map = level(["###", "# #", "###"], { infinite: true });
  const collision = createCollision(map);
  expect(findPath(collision, cell(-9, 1), cell(1, 1))).toBeUndefined();
  expect(findPath(collision, cell(-9, 1), cell(1, 1), { nearest: true, budget: 500 }).at(-1)).toEqual(
    cell(-1, 1),
  );
  expect(
    [50, 100_000].map((budget) => findPath(collision, cell(1e7, 0), cell(1e7 + 90, -40), { budget })?.length),
  ).toEqual([undefined, 131]);
});

test("a movement range holds every cell within its cost", () => {
  const reach = findReachable(createCollision(level(["   3 ", " #   "])), cell(1, 0), 2);
  expect(text(reach).split(" ").toSorted()).toEqual(["0,0,1", "0,1,2", "1,0,0", "2,0,1", "2,1,2"]);
  expect(reach.map(({ cost }) => cost)).toEqual([0, 1, 1, 2, 2]);
});

test("a point in place of a cell is a clear error", () => {
  expect(() => findPath(createCollision(level([" "])), { x: 0, y: 0 }, cell(0, 0))).toThrow(
    "use groundToCell()",
  );
  expect(() => findPath(level([" "]), cell(0, 0), cell(0, 0))).toThrow("What createCollision(map) returns");
});

const SIDE = 19;
const COSTS = { " ": 1, 3: 3, r: 0.5 };

/** For each cell, those that share an edge with it and those that share just a corner, found from their outlines. */
function neighboursOf(map) {
  const camera = new Camera({ width: 0, height: 0 });
  const byCorner = new Map();
  const outlines = Array.from({ length: SIDE * SIDE }, (_, index) =>
    camera.cellOutline(map, index % SIDE, Math.floor(index / SIDE)).map(({ x, y }) => `${x},${y}`),
  );
  outlines.forEach((corners, index) =>
    corners.forEach((corner) => byCorner.set(corner, [...(byCorner.get(corner) ?? []), index])),
  );
  return outlines.map((corners, index) => {
    const touching = corners.flatMap((corner) => byCorner.get(corner)).filter((other) => other !== index);
    const shares = (count) => [
      ...new Set(touching.filter((other) => touching.filter((each) => each === other).length === count)),
    ];
    return { edges: shares(2), corners: shares(1) };
  });
}

/** The plainest Dijkstra. Returns the costs of reaching each cell, and a function for the cost of one step. */
function dijkstra(letters, neighbours, start, diagonal) {
  const stepCost = (from, to) => {
    const round = neighbours[from].edges.filter(
      (each) => neighbours[to].edges.includes(each) && letters[each] !== "#",
    );
    const length = neighbours[from].edges.includes(to)
      ? 1
      : diagonal && neighbours[from].corners.includes(to) && round.length === 2
        ? Math.SQRT2
        : Infinity;
    return length * (COSTS[letters[to]] ?? Infinity);
  };
  const costs = letters.map((letter, index) => (index === start && letter !== "#" ? 0 : Infinity));
  for (const open = new Set(letters.keys()); open.size > 0;) {
    const from = [...open].reduce((a, b) => (costs[b] < costs[a] ? b : a));
    open.delete(from);
    for (const to of Object.values(neighbours[from]).flat())
      costs[to] = Math.min(costs[to], costs[from] + stepCost(from, to));
  }
  return { costs, stepCost };
}

test("on every grid, before and after edits, paths and ranges cost what a plain Dijkstra says", () => {
  const index = fc.nat(SIDE * SIDE - 1);
  const letter = fc.constantFrom(...Array.from("     ##3r"));
  const layouts = fc.record({
    orientation: fc.constantFrom("orthogonal", "isometric", "hexagonal", "staggered"),
    staggerAxis: fc.constantFrom("x", "y"),
    staggerIndex: fc.constantFrom("odd", "even"),
  });
  const queries = fc.array(
    fc.tuple(index, index, fc.boolean(), fc.array(fc.tuple(index, letter), { maxLength: 8 })),
    { minLength: 3, maxLength: 3 },
  );
  const property = fc.property(
    layouts,
    fc.array(letter, { minLength: SIDE * SIDE, maxLength: SIDE * SIDE }),
    queries,
    fc.boolean(),
    (layout, given, all, even) => {
      const plain = (each) => (even && each !== "#" ? " " : each);
      const letters = given.map(plain);
      const map = new TileMap({
        ...layout,
        hexSideLength: 8,
        width: SIDE,
        height: SIDE,
        tilesets: [levelTileset()],
      });
      const layer = addRows(map, "Main", letters.join("").match(new RegExp(`.{${SIDE}}`, "g")));
      const [collision, neighbours] = [createCollision(map), neighboursOf(map)];
      const cellAt = (at) => cell(at % SIDE, Math.floor(at / SIDE));
      for (const [from, to, diagonal, edits] of all) {
        const { costs, stepCost } = dijkstra(letters, neighbours, from, diagonal);
        const path = findPath(collision, cellAt(from), cellAt(to), { diagonal })?.map(
          ({ col, row }) => row * SIDE + col,
        );
        expect(
          path?.slice(1).reduce((sum, each, at) => sum + stepCost(path[at], each), 0) ?? Infinity,
        ).toBeCloseTo(costs[to], 6);
        expect(findReachable(collision, cellAt(from), 6.01, { diagonal })).toHaveLength(
          costs.filter((cost) => cost <= 6.01).length,
        );
        for (const [at, each] of edits)
          layer.set(at % SIDE, Math.floor(at / SIDE), gidOf((letters[at] = plain(each))));
      }
    },
  );
  fc.assert(property, { numRuns: runs(120) });
});
