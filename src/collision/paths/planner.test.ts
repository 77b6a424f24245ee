import * as fc from "fast-check";
import { cellToGround, TileLayer, TileMap } from "tilewright";
import { createCollision, findPath, findReachable } from "tilewright/collision";
import { EditHistory } from "tilewright/edit";
import { expect, test } from "vitest";
import { runs } from "../../../test/support/length.ts";
import { gidOf, levelTileset } from "../../../test/support/level.ts";
import { navGridOf } from "./nav-grid.ts";

const cell = (col, row) => ({ col, row });

function seeded(seed) {
  return (below) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * below);
}

function plain(options) {
  const map = new TileMap({ tilesets: [levelTileset()], ...options });
  const layer = map.addLayer(new TileLayer("Ground"));
  if (options?.width) layer.fill(gidOf("."));
  return { map, layer, collision: createCollision(map) };
}

/** A path, and how many cells its search asked about. */
function counted(collision, from, to, options = {}) {
  let asked = 0;
  const blocked = (col, row) => (asked++, options.blocked?.(col, row) ?? false);
  return { path: findPath(collision, from, to, { ...options, blocked }), asked };
}

test("a goal that can't be reached costs no more on a large map than on a small one", () => {
  const [from, to] = [cell(20, 30), cell(30, 30)];
  const obstacles = {
    held: () => ({ blocked: (col, row) => col === 30 && row === 30 }),
    surrounded: () => ({ blocked: (col, row) => Math.abs(col - 30) + Math.abs(row - 30) === 1 }),
    wall: (layer) => layer.fill(gidOf("#"), { col: 28, row: 28, width: 5, height: 5 }),
    cage(layer) {
      layer.fill(gidOf("#"), { col: 27, row: 27, width: 7, height: 7 });
      layer.fill(gidOf("."), { col: 28, row: 28, width: 5, height: 5 });
    },
    "one-way door"(layer) {
      layer.fill(gidOf("#"), { col: 29, row: 29, width: 3, height: 3 });
      layer.fill(gidOf(">"), { col: 29, row: 30, width: 2, height: 1 });
    },
  };
  for (const [name, build] of Object.entries(obstacles)) {
    const { layer, collision } = plain({ width: 400, height: 400 });
    const { blocked } = build(layer) ?? {};
    for (const [nearest, diagonal] of [0, 1, 2, 3].map((bits) => [bits > 1, bits % 2 > 0])) {
      const { path, asked } = counted(collision, from, to, { nearest, diagonal, blocked });
      expect([name, path !== undefined, asked < 12_000]).toEqual([name, nearest, true]);
    }
  }
  const { collision } = plain({ width: 400, height: 400 });
  const { path, asked } = counted(collision, from, cell(-9, 30), { nearest: true });
  expect([path.at(-1), asked < 1000]).toEqual([cell(0, 30), true]);
});

test("nothing is kept for chunks that are gone", () => {
  const { layer, collision } = plain();
  const strip = (at) => ({ col: at * 16, row: 0, width: 16, height: 16 });
  for (let at = 0; at < 100; at++) {
    layer.fill(gidOf("."), strip(at));
    findReachable(collision, cell(at * 16 + 4, 4), 6);
    layer.fill(0, strip(at - 4));
  }
  const room = () => navGridOf(collision.solids, {}).cols.length;
  expect(room()).toBe(16);
  const land = { col: 0, row: 16, width: 16 * 300, height: 1 };
  layer.fill(gidOf("."), land);
  expect(findPath(collision, cell(0, 16), cell(land.width - 1, 16))).toHaveLength(land.width);
  layer.fill(0, land);
  expect(room()).toBe(0);
});

test("a far search of blank ground is not kept, even if another starts in its midst", () => {
  const collision = createCollision(new TileMap({ tileWidth: 16 }));
  const blocked = (col) => col === 33_500 && !findPath(collision, cell(0, 0), cell(3, 3));
  expect(findPath(collision, cell(0, 8), cell(34_000, 8), { blocked }).at(-2)).toEqual(cell(33_999, 8));
  expect(navGridOf(collision.solids, {}).cols).toHaveLength(0);
});

/** Wastes searches, which is what earns a map its landmarks. */
function wear(collision, cells, diagonal, count) {
  for (let index = 0; index < count; index++) {
    const [from, to] = [cells[index % cells.length], cells[(index * 7 + 3) % cells.length]];
    const middle = (from.col + to.col) >> 1;
    findPath(collision, from, to, { diagonal, blocked: (col) => col === middle });
  }
}

test("searches of a maze get shorter with use, stay so under edits, and a budget keeps them as they were", () => {
  const { layer, collision } = plain({ width: 64, height: 64 });
  for (let col = 8; col < 64; col += 8)
    layer.fill(gidOf("#"), { col, row: col % 16 ? 0 : 1, width: 1, height: 63 });
  const ends = [cell(1, 30), cell(62, 30), cell(3, 5), cell(60, 60)];
  const search = (options) => counted(collision, ends[0], ends[1], options);
  const first = search();
  wear(collision, ends, false, 200);
  expect(search().path).toHaveLength(first.path.length);
  expect(search().asked).toBeLessThan(first.asked / 3);
  expect(search({ budget: 1e6 })).toEqual(first);

  layer.set(32, 63, gidOf("."));
  wear(collision, ends, false, 60);
  expect(search().path).toHaveLength(search({ budget: 1e6 }).path.length);
  expect(search().asked).toBeLessThan(first.asked / 3);

  layer.fill(gidOf("#"), { col: 32, row: 0, width: 1, height: 64 });
  wear(collision, ends, false, 300);
  expect(search()).toEqual({ path: undefined, asked: 0 });
});

const SIDE = 40;
const COSTS = { [gidOf("3")]: 3, [gidOf("r")]: 0.5 };

test("on every grid, with landmarks, edits and undo, a path ends and costs as a flood of a fresh collision says", () => {
  const property = fc.property(
    fc.record({
      orientation: fc.constantFrom("orthogonal", "orthogonal", "hexagonal", "staggered"),
      staggerAxis: fc.constantFrom("x", "y"),
      staggerIndex: fc.constantFrom("odd", "even"),
    }),
    fc.constantFrom("...#", "..#", "....##3r", ".....##>3", "......# L"),
    fc.boolean(),
    fc.boolean(),
    fc.nat(),
    (layout, letters, raised, diagonal, seed) => {
      const random = seeded(seed);
      const { map, layer, collision } = plain({ ...layout, hexSideLength: 8, width: SIDE, height: SIDE });
      const tile = () => gidOf(letters[random(letters.length)]);
      const anywhere = (margin = 0) => cell(...[0, 1].map(() => random(SIDE + 2 * margin) - margin));
      const patch = () => ({
        ...cell(random(SIDE - 8), random(SIDE - 8)),
        width: 1 + random(8),
        height: 1 + random(8),
      });
      layer.write(map.bounds, Uint32Array.from({ length: SIDE * SIDE }, tile));
      for (const elevation of raised ? [8, 16, 24] : []) {
        const floor = map.addLayer(new TileLayer(`At ${elevation}`, { elevation }));
        for (let count = 0; count < 8; count++) floor.fill(gidOf("."), patch());
      }
      const history = new EditHistory(map);
      const costOf = (path) =>
        path.slice(1).reduce((sum, { col, row, z }, index) => {
          const [across, down] = [Math.abs(col - path[index].col), Math.abs(row - path[index].row)];
          const strips = layout.staggerAxis === "x" ? across : down;
          const corner = { orthogonal: across + down === 2, staggered: strips !== 1 }[layout.orientation];
          return sum + (corner ? Math.SQRT2 : 1) * (COSTS[map.layers[(z ?? 0) / 8]?.get(col, row)] ?? 1);
        }, 0);

      for (let round = 0; round < 5; round++) {
        wear(
          collision,
          Array.from({ length: 30 }, () => anywhere()),
          diagonal,
          round === 0 ? (diagonal ? 500 : 250) : random(60),
        );
        const fresh = createCollision(map);
        const held = new Set(Array.from({ length: random(2) * 90 }, () => random(SIDE * SIDE)));
        const options = {
          diagonal,
          blocked: held.size ? (col, row) => held.has(row * SIDE + col) : undefined,
        };
        for (const from of [anywhere(), anywhere()]) {
          const reach = findReachable(fresh, from, Infinity, options);
          const points = reach.map(({ col, row }) => cellToGround(map, col, row));
          for (let goal = 0; goal < 10; goal++) {
            const [to, nearest] = [anywhere(3), random(2) > 0];
            const { x, y } = cellToGround(map, to.col, to.row);
            const gaps = points.map((point) => (point.x - x) ** 2 + (point.y - y) ** 2);
            const least = nearest ? Math.min(...gaps) : 0;
            const ends = reach.filter((_, index) => gaps[index] === least);
            const path = findPath(collision, from, to, { ...options, nearest });
            expect(path ? costOf(path) : -1).toBeCloseTo(ends[0]?.cost ?? -1, 6);
            expect(
              !path || ends.some(({ col, row }) => col === path.at(-1).col && row === path.at(-1).row),
            ).toBe(true);
          }
        }
        if (random(4) === 0) history.undo();
        else history.transact("Paint", () => map.layers[random(map.layers.length)].fill(tile(), patch()));
      }
    },
  );
  fc.assert(property, { numRuns: runs(40) });
});
