import * as fc from "fast-check";
import { cellToGround, groundToCell, ObjectLayer, TileLayer, TileMap } from "tilewright";
import { createCollision, findVisible } from "tilewright/collision";
import { expect, test } from "vitest";
import { runs } from "../../../test/support/length.ts";
import {
  applyFill,
  buildLevel,
  fills,
  gidOf,
  level,
  levelPlans,
  levelTileset,
  terraces,
} from "../../../test/support/level.ts";
import { cut, worldOf } from "../../../test/support/world.ts";
import { Finder } from "../finder.ts";
import { castAmongShapes } from "./shape-sight.ts";

const int = (min, max) => fc.integer({ min, max });
const keysOf = (cells) => Array.from(cells, ({ col, row }) => `${col},${row}`);

/** The level's letters where they are seen, and `?` elsewhere. */
function seenIn(rows, ...args) {
  const found = findVisible(createCollision(level(rows)), ...args);
  return rows.map((text, row) => text.replace(/./g, (letter, col) => (found.has(col, row) ? letter : "?")));
}

const layouts = fc.constantFrom(
  { orientation: "orthogonal" },
  { orientation: "orthogonal", tileWidth: 24 },
  { orientation: "isometric", tileWidth: 32 },
  { orientation: "oblique", skewX: 4 },
  ...["x", "y"].flatMap((staggerAxis) =>
    ["odd", "even"].flatMap((staggerIndex) => [
      { orientation: "staggered", staggerAxis, staggerIndex, tileWidth: 32 },
      { orientation: "hexagonal", staggerAxis, staggerIndex, hexSideLength: 8 },
    ]),
  ),
);

/** A map whose cells are walls at random. */
function scattered(layout, side, share, seed) {
  const map = new TileMap({
    tileWidth: 16,
    tileHeight: 16,
    width: side,
    height: side,
    tilesets: [levelTileset()],
    ...layout,
  });
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  map.addLayer(new TileLayer("Main")).write(
    map.bounds,
    Uint32Array.from({ length: side * side }, () => (random() < share ? gidOf("#") : 0)),
  );
  return map;
}
const shares = fc.constantFrom(0.002, 0.03, 0.1, 0.3);
const seeds = int(1e6, 1e9);

test("a room is seen with its walls and corners, and nothing beyond them", () => {
  const rows = [".......", ".#####.", ".#.~.#.", ".#...#.", ".#####."];
  expect(seenIn(rows, { col: 2, row: 3 }, 9)).toEqual([
    "???????",
    "?#####?",
    "?#.~.#?",
    "?#...#?",
    "?#####?",
  ]);
});

test("sight passes one corner, but not between two", () => {
  expect(seenIn([".#.", "...", "..."], { col: 0, row: 0 }, 9)).toEqual([".#?", "..?", "..."]);
  expect(seenIn([".#.", "#..", "..."], { col: 0, row: 0 }, 9)).toEqual([".#?", "#??", "???"]);
});

test("the radius is round, and counts a step across an edge as 1 on every grid", () => {
  const sizes = (options) =>
    [0, 1, 1.5, 2].map(
      (radius) => findVisible(createCollision(new TileMap(options)), { col: -40, row: 31 }, radius).size,
    );
  expect(sizes({ tileWidth: 32, tileHeight: 8 })).toEqual([1, 5, 9, 13]);
  for (const staggerAxis of ["x", "y"]) {
    expect(sizes({ orientation: "staggered", staggerAxis, tileWidth: 32, tileHeight: 16 })).toEqual([
      1, 5, 9, 13,
    ]);
    expect(sizes({ orientation: "hexagonal", staggerAxis, tileWidth: 16, hexSideLength: 8 })).toEqual([
      1, 7, 7, 19,
    ]);
  }
});

test("a cone turns clockwise from +x, and holds its edges", () => {
  const rows = Array(5).fill(".....");
  const cone = (direction, angle) => seenIn(rows, { col: 2, row: 2 }, 9, { direction, angle }).join(" ");
  expect(cone(Math.PI / 2, Math.PI / 2)).toBe("????? ????? ??.?? ?...? .....");
  expect(cone(-Math.PI, 0)).toBe("????? ????? ...?? ????? ?????");
  expect(cone(1, 2 * Math.PI)).toBe(rows.join(" "));
});

test("one sees over what is lower than oneself, and under what is higher", () => {
  const map = terraces({ z: 100, scale: 2 });
  const collision = createCollision(map);
  const sees = () =>
    [undefined, 99, 100, 131, 132].map((z) => findVisible(collision, { col: 4, row: 3, z }, 5).has(4, 0));
  expect(sees()).toEqual([false, true, false, false, true]);
  map.tileLayer("Rock").elevation = 16;
  expect(sees()).toEqual([false, true, true, true, false]);
});

test("a thin wall stops sight, and one who stands at the edge of a house does not see through it", () => {
  const map = level(Array(3).fill("......."));
  const shapes = map.addLayer(new ObjectLayer("Collision"));
  const collision = createCollision(map);
  const colsFrom = (col) =>
    [...findVisible(collision, { col, row: 1 }, 9)].filter(({ row }) => row === 1).map((cell) => cell.col);
  shapes.addObject({
    x: 96,
    shape: "polyline",
    points: [
      { x: 0, y: 0 },
      { x: 0, y: 48 },
    ],
  });
  expect([colsFrom(0), colsFrom(6)]).toEqual([[0, 1, 2, 3, 4, 5], [6]]);
  shapes.addObject({ x: 27, y: -50, width: 47, height: 150 });
  expect([colsFrom(0), colsFrom(4)]).toEqual([
    [0, 1, 2],
    [4, 5],
  ]);
});

test("on every grid sight is symmetric, and is what a line of sight says", () => {
  fc.assert(
    fc.property(layouts, shares, seeds, int(0, 13), int(0, 13), (layout, share, seed, col, row) => {
      const map = scattered(layout, 14, share, seed);
      const walls = map.tileLayer("Main");
      walls.set(col, row, 0);
      const collision = createCollision(map);
      const found = findVisible(collision, { col, row }, 7.5);
      const all = findVisible(createCollision(map, { layers: [] }), { col, row }, 7.5);
      const from = cellToGround(map, col, row);
      for (const other of all) {
        if (walls.get(other.col, other.row)) continue;
        const to = cellToGround(map, other.col, other.row);
        const isClear = [-1e-5, 1e-5].some((aside) => {
          const [dx, dy] = [(to.y - from.y) * aside, (from.x - to.x) * aside];
          return collision.lineOfSight({ x: from.x + dx, y: from.y + dy }, { x: to.x + dx, y: to.y + dy });
        });
        expect([found.has(other.col, other.row), findVisible(collision, other, 7.5).has(col, row)]).toEqual([
          isClear,
          isClear,
        ]);
      }
    }),
    { numRuns: runs(200) },
  );
});

test("among slopes, ellipses and objects it is symmetric too, and follows edits", () => {
  fc.assert(
    fc.property(levelPlans(), fills("# _"), int(-9, 9), int(-9, 9), (plan, edit, col, row) => {
      const map = buildLevel(plan);
      const collision = createCollision(map);
      findVisible(collision, { col, row }, 5);
      applyFill(map, edit);
      const found = findVisible(collision, { col, row }, 5);
      expect(keysOf(found)).toEqual(keysOf(findVisible(createCollision(map), { col, row }, 5)));
      const isOpen = (cell) => {
        const { x, y } = cellToGround(map, cell.col, cell.row);
        return !collision.overlaps({ x: x - 0.01, y: y - 0.01, width: 0.02, height: 0.02 });
      };
      if (!isOpen({ col, row })) return;
      for (const other of [...findVisible(createCollision(map, { layers: [] }), { col, row }, 5)].filter(
        isOpen,
      ))
        expect(findVisible(collision, other, 5).has(col, row)).toBe(found.has(other.col, other.row));
    }),
    { numRuns: runs(200) },
  );
});

test("the short way among squares sees the same open cells as the way among shapes, and every wall that shows a face", () => {
  fc.assert(
    fc.property(
      shares,
      seeds,
      fc.array(fc.tuple(int(-3, 82), int(-3, 82), int(0, 90), fc.boolean()), { maxLength: 5 }),
      (share, seed, looks) => {
        const map = scattered({}, 80, share, seed);
        const walls = map.tileLayer("Main");
        const collision = createCollision(map);
        for (const [col, row, halves, builds] of looks) {
          if (builds) walls.fill(gidOf("#"), { col: 30, row: row >> 1, width: 4, height: 2 });
          const quick = findVisible(collision, { col, row }, halves / 2);
          const slow = castAmongShapes(new Finder(collision.solids), col, row, halves / 2);
          const [open, alsoOpen] = [quick, slow].map((cells) =>
            keysOf([...cells].filter((cell) => !walls.get(cell.col, cell.row))),
          );
          expect(open.join(" ")).toBe(alsoOpen.join(" "));
          // They may differ on a wall of which only a corner shows.
          const eye = cellToGround(map, col, row);
          const showsFace = (cell) =>
            [
              [0, 8],
              [8, 0],
              [16, 8],
              [8, 16],
            ].some(([x, y]) => collision.lineOfSight(eye, { x: 16 * cell.col + x, y: 16 * cell.row + y }));
          expect([...slow].filter((cell) => !quick.has(cell.col, cell.row) && showsFace(cell))).toEqual([]);
          const visited = [];
          quick.forEach((x, y) => visited.push(`${x},${y}`));
          expect(visited.join(" ")).toBe(keysOf(quick).join(" "));
        }
      },
    ),
    { numRuns: runs(200) },
  );
});

test("a world is seen across its borders as one map is, and symmetrically", async () => {
  await fc.assert(
    fc.asyncProperty(
      layouts,
      shares,
      seeds,
      int(0, 11),
      int(0, 11),
      async (layout, share, seed, col, row) => {
        const whole = scattered(layout, 12, share, seed);
        const walls = whole.tileLayer("Main");
        walls.set(col, row, 0);
        const world = await worldOf(cut(whole, [4, 8], [6]));
        const collision = createCollision(world, { outside: "solid" });
        const origin = cellToGround(world.maps[0], 0, 0);
        const first = groundToCell(world.grid, origin.x, origin.y);
        const found = [...findVisible(collision, { col: first.col + col, row: first.row + row }, 7)];
        const own = found.map((cell) => ({ col: cell.col - first.col, row: cell.row - first.row }));
        expect(keysOf(own)).toEqual(keysOf(findVisible(createCollision(whole), { col, row }, 7)));
        for (const other of found.filter((_, index) => !walls.get(own[index].col, own[index].row)))
          expect(findVisible(collision, other, 7).has(first.col + col, first.row + row)).toBe(true);
      },
    ),
    { numRuns: runs(150) },
  );
});

test("cells come into sight as a world's maps load", async () => {
  const world = await worldOf(cut(level(["....#."]), [2], []), { loaded: false });
  const collision = createCollision(world);
  expect(findVisible(collision, { col: 0, row: 0 }, 1000).size).toBe(0);
  await world.loadAll();
  expect(findVisible(collision, { col: 0, row: 0 }, 1000).size).toBe(5);
});

test("far places of an infinite map are not taken for each other", () => {
  const map = new TileMap({ tilesets: [levelTileset()] });
  map.addLayer(new TileLayer("Main")).set(1, 0, gidOf("#"));
  const collision = createCollision(map);
  const sees = (col) => findVisible(collision, { col, row: 0 }, 3).has(col + 2, 0);
  expect([0, 2 ** 28, 0, -(2 ** 20), 2 ** 32].map(sees)).toEqual([false, true, false, true, false]);
});

test.each([
  ["radius must be a number of cells from 0 to 1000, not -1", [{ col: 0, row: 0 }, -1]],
  ["radius must be a number of cells from 0 to 1000, not undefined", [{ col: 0, row: 0 }]],
  ["angle must be in radians, from 0 to 2π, not 90", [{ col: 0, row: 0 }, 3, { angle: 90 }]],
  ["direction must be a finite number", [{ col: 0, row: 0 }, 3, { direction: "up" }]],
  ["cone", [{ col: 0, row: 0 }, 3, { cone: 1 }]],
  ["use groundToCell()", [{ x: 0, y: 0 }, 3]],
  ["cell.z must be a finite number", [{ col: 0, row: 0, z: NaN }, 3]],
])("a wrong call says: %s", (message, args) => {
  expect(() => findVisible(createCollision(level(["."])), ...args)).toThrow(message);
});
