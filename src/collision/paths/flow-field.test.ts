import * as fc from "fast-check";
import { cellToGround, groundToCell, TileLayer, TileMap } from "tilewright";
import {
  createCollision,
  findPath,
  findReachable,
  FlowField,
  GridWalker,
  walkerAt,
} from "tilewright/collision";
import { expect, test } from "vitest";
import { runs } from "../../../test/support/length.ts";
import { gidOf, level, levelTileset, terraces } from "../../../test/support/level.ts";
import { cut, worldOf } from "../../../test/support/world.ts";
import { groundOutline } from "../../grid/ground.ts";
import { Locator } from "./locator.ts";
import { navGridOf } from "./nav-grid.ts";

const SIDE = 20;
const int = (min, max) => fc.integer({ min, max });
const cell = (col, row) => ({ col, row });
const CELLS = Array.from({ length: SIDE * SIDE }, (_, index) => cell(index % SIDE, Math.floor(index / SIDE)));
const anyCell = fc.constantFrom(...CELLS);
const indexOf = ({ col, row }) => (col < 0 || row < 0 || col >= SIDE || row >= SIDE ? -1 : row * SIDE + col);
const rounded = (cost) => Math.round(cost * 1e6) / 1e6;
const LAYOUTS = [
  { orientation: "orthogonal" },
  { orientation: "isometric", tileWidth: 32, tileHeight: 16 },
  { orientation: "oblique", skewX: 4 },
  ...["staggered", "hexagonal"].flatMap((orientation) => [
    { orientation, hexSideLength: 8, staggerAxis: "x", staggerIndex: "even" },
    { orientation, hexSideLength: 8, staggerAxis: "y", staggerIndex: "odd" },
  ]),
];
const fill = (letters, layers = 1) =>
  fc.record({
    layer: int(0, layers - 1),
    letter: fc.constantFrom(...letters.split("")),
    col: int(0, SIDE - 1),
    row: int(0, SIDE - 1),
    width: int(1, 5),
    height: int(1, 4),
  });
const paint = (map, { layer, letter, ...region }) => map.layers[layer].fill(gidOf(letter), region);

function mapOf(layout, fills, elevations = []) {
  const map = new TileMap({ ...layout, width: SIDE, height: SIDE, tilesets: [levelTileset()] });
  map.addLayer(new TileLayer("Main")).fill(gidOf("."));
  for (const elevation of elevations) map.addLayer(new TileLayer(`At ${elevation}`, { elevation }));
  for (const each of fills) paint(map, each);
  return map;
}

/** By cell: the cells that share an edge with it, and those that share only a corner, from their outlines alone. */
const NEIGHBOURS = new Map(
  LAYOUTS.map((layout) => {
    const map = mapOf(layout, []);
    const corners = CELLS.map(({ col, row }) => groundOutline(map, col, row).map(({ x, y }) => `${x} ${y}`));
    const sharing = (count, from) =>
      CELLS.filter(({ col, row }) => Math.abs(col - from.col) < 3 && Math.abs(row - from.row) < 3)
        .map(indexOf)
        .filter((to) => corners[to].filter((each) => corners[indexOf(from)].includes(each)).length === count);
    return [layout, CELLS.map((from) => ({ edges: sharing(2, from), corners: sharing(1, from) }))];
  }),
);

/** Plain Dijkstra: by cell, the cost to the nearest goal. `tolls` are by cell, and Infinity where the agent can't be. */
function dijkstra(neighbours, tolls, goals, diagonal) {
  const costs = tolls.map((toll, index) => (toll < Infinity && goals.includes(index) ? 0 : Infinity));
  const left = new Set([...tolls.keys()].filter((index) => tolls[index] < Infinity));
  while (left.size > 0) {
    const to = [...left].reduce((a, b) => (costs[b] < costs[a] ? b : a));
    left.delete(to);
    const { edges, corners } = neighbours[to];
    const isOpen = (from) =>
      edges.filter((side) => neighbours[from].edges.includes(side) && tolls[side] < Infinity).length === 2;
    for (const from of [...edges, ...(diagonal ? corners.filter(isOpen) : [])]) {
      const cost = costs[to] + tolls[to] * (edges.includes(from) ? 1 : Math.SQRT2);
      if (left.has(from)) costs[from] = Math.min(costs[from], cost);
    }
  }
  return costs;
}

const AGENTS = [
  { costs: undefined, tolls: { ".": 1, "~": 1, 3: 3, r: 0.5 } },
  { costs: { water: 0.25, "*": Infinity }, tolls: { "~": 0.25 } },
  { costs: { solid: 2, liquid: Infinity, "cost=3": 0 }, tolls: { ".": 1, "#": 2, 3: 0, r: 0.5 } },
];

test("fields and paths of any size and costs match a plain Dijkstra on every orientation, through edits", () => {
  const plans = fc.record({
    layout: fc.constantFrom(...LAYOUTS),
    agent: fc.constantFrom(...AGENTS),
    size: int(1, 3),
    diagonal: fc.boolean(),
    range: fc.constantFrom(Infinity, 7.3),
    fills: fc.array(fill("##~~3r"), { minLength: 8, maxLength: 25 }),
    turns: fc.array(fc.tuple(fill("#~."), fc.nat(), fc.nat(), anyCell), { minLength: 2, maxLength: 3 }),
  });
  const property = fc.property(plans, ({ layout, agent, size, diagonal, range, fills, turns }) => {
    const map = mapOf(layout, fills);
    const collision = createCollision(map);
    const options = { size, costs: agent.costs, diagonal };
    const field = new FlowField(collision, [], { ...options, range });
    const { footprint, topology } = navGridOf(collision.solids, options);
    const covered = CELLS.map(({ col, row }) => footprint.cellsAt(col, row));
    const tollOf = (at) =>
      Object.entries(agent.tolls).find(
        ([letter]) => gidOf(letter) === map.layers[0].get(at.col, at.row),
      )?.[1];
    for (const [edit, first, second, start] of turns) {
      paint(map, edit);
      const tolls = covered.map((cells) => Math.max(...cells.map((at) => tollOf(at) ?? Infinity)));
      const open = CELLS.filter((_, index) => tolls[index] < Infinity);
      if (open.length === 0) continue;
      const goals = (field.goals = [open[first % open.length], open[second % open.length]]);
      const ends = [...covered.keys()].filter((index) =>
        covered[index].some((at) => goals.includes(CELLS[indexOf(at)])),
      );
      const wanted = dijkstra(NEIGHBOURS.get(layout), tolls, ends, diagonal);
      expect(CELLS.map((at) => rounded(field.costAt(at)))).toEqual(
        wanted.map((cost) => (cost > range ? Infinity : rounded(cost))),
      );
      const stepCost = (from, to) =>
        tolls[indexOf(to)] *
        (NEIGHBOURS.get(layout)[indexOf(from)].edges.includes(indexOf(to)) ? 1 : Math.SQRT2);
      const wrongSteps = CELLS.filter((at) => {
        const step = field.stepAt(at);
        if (!step) return field.costAt(at) > 0 && field.costAt(at) < Infinity;
        const next = topology.beside(at, topology.names.indexOf(step));
        return !(Math.abs(field.costAt(at) - field.costAt(next) - stepCost(at, next)) < 1e-6);
      });
      expect(wrongSteps).toEqual([]);

      const least = dijkstra(NEIGHBOURS.get(layout), tolls, [indexOf(goals[0])], diagonal)[indexOf(start)];
      const path = findPath(collision, start, goals[0], options);
      const paid = path?.slice(1).reduce((sum, at, index) => sum + stepCost(path[index], at), 0);
      const listed = findReachable(collision, start, Infinity, options).find(
        (at) => indexOf(at) === indexOf(goals[0]),
      );
      expect([paid, listed?.cost].map((cost) => rounded(cost ?? Infinity))).toEqual(
        [least, least].map(rounded),
      );
    }
  });
  fc.assert(property, { numRuns: runs(40) });
});

test("with floors, fences and one-way cells, a field costs what a search forwards does", () => {
  const plans = fc.record({
    layout: fc.constantFrom(...LAYOUTS),
    fills: fc.array(fill("....#3>-L", 4), { minLength: 10, maxLength: 40 }),
    size: int(1, 2),
    diagonal: fc.boolean(),
    goal: anyCell,
    starts: fc.array(fc.tuple(anyCell, fc.constantFrom(0, 8, 16, 24)), { minLength: 8, maxLength: 8 }),
  });
  const property = fc.property(plans, ({ layout, fills, goal, starts, ...options }) => {
    const collision = createCollision(mapOf(layout, fills, [8, 16, 24]));
    const grid = navGridOf(collision.solids, options);
    const ends = grid.footprint.cellsCovering(goal.col, goal.row);
    fc.pre(ends.some(({ col, row }) => grid.nodesAt(col, row).length > 0));
    const field = new FlowField(collision, goal, options);
    for (const [at, z] of starts) {
      const all = findReachable(collision, { ...at, z }, Infinity, options);
      const end = all.find(({ col, row }) => ends.some((each) => each.col === col && each.row === row));
      expect(rounded(field.costAt(all[0] ?? cell(-1, -1)))).toBe(rounded(end?.cost ?? Infinity));
    }
  });
  fc.assert(property, { numRuns: runs(30) });
});

test.for(LAYOUTS)("points and footprints lie where they should: %o", (layout) => {
  const map = mapOf(layout, []);
  const { solids } = createCollision(map);
  const locator = new Locator(navGridOf(solids, {}));
  const points = CELLS.map((_, index) => ({
    x: ((index * 7.548) % 90) - 30.01,
    y: ((index * 5.698) % 90) - 30.02,
  }));
  const found = points.map((point) => {
    Object.assign(locator, point).findCell();
    return cell(locator.col, locator.row);
  });
  expect(found).toEqual(points.map(({ x, y }) => groundToCell(map, x, y)));

  // Of all patches of so many cells, only the most compact have so many edges inside them.
  const patches = [cell(8, 8), cell(9, 9)].flatMap(({ col, row }) =>
    [2, 3].map((size) => {
      const cells = navGridOf(solids, { size }).footprint.cellsAt(col, row).map(indexOf);
      const inner = cells.flatMap((each) =>
        NEIGHBOURS.get(layout)[each].edges.filter((to) => cells.includes(to)),
      );
      return `${cells.length} ${inner.length / 2}`;
    }),
  );
  const wanted = layout.orientation === "hexagonal" ? ["3 3", "7 12"] : ["4 4", "9 12"];
  expect(patches).toEqual([...wanted, ...wanted]);
});

test("it follows a goal from cell to cell and from floor to floor, and leads to the very point", () => {
  const goal = { x: 88, y: 56, z: 0 };
  const field = new FlowField(createCollision(terraces()), goal, { diagonal: false });
  const under = { x: 88, y: 72, z: 0 };
  expect([field.costAt(under), field.costAt({ ...under, z: 24 })]).toEqual([1, 11]);
  goal.z = 24;
  expect([field.costAt(under), field.costAt({ ...under, z: 24 })]).toEqual([11, 1]);
  Object.assign(goal, { x: 94, y: 72 });
  expect({ ...field.directionAt({ ...under, z: 24 }) }).toEqual({ x: 1, y: 0 });
  expect({ ...field.directionAt(goal) }).toEqual({ x: 0, y: 0 });
});

test("agents gather beside a goal that they can't stand on, and one in a part-blocked cell finds its way", () => {
  const field = new FlowField(createCollision(level(["   #", "_###"])), cell(3, 0));
  expect([0, 1, 2, 3].map((col) => field.costAt(cell(col, 0)))).toEqual([3, 2, 1, Infinity]);
  expect({ ...field.directionAt({ x: 8, y: 18 }) }).toEqual({ x: 0, y: -1 });
  expect({ ...field.directionAt({ x: 800, y: 18 }) }).toEqual({ x: 0, y: 0 });
});

test.for([1, 2])("at size %i it crosses a world's borders as maps come and go", async (size) => {
  const whole = level(Array(4).fill(".".repeat(48)));
  const world = await worldOf(cut(whole, [16, 32], []), { loaded: false });
  const collision = createCollision(world);
  const field = new FlowField(collision, cell(0, 0), { range: 40, size });
  const costs = () => [15, 20, 40, 41].map((col) => field.costAt(cell(col, 0)));
  expect(costs()).toEqual(Array(4).fill(Infinity));
  await world.loadAll();
  expect(costs()).toEqual([15, 20, 40, Infinity]);
  world.maps[1].y += 1600;
  expect(costs()).toEqual([size === 1 ? 15 : Infinity, Infinity, Infinity, Infinity]);
  world.maps[1].y -= 1600;
  expect(costs()).toEqual([15, 20, 40, Infinity]);
  expect(() => new FlowField(collision, cell(0, 0))).toThrow("in a world needs a range");
});

test("costs follow a tile's class, and a fence stops a large agent", () => {
  const map = level([".#."]);
  const field = new FlowField(createCollision(map), cell(2, 0), { costs: { Door: 4 } });
  expect(field.costAt(cell(0, 0))).toBe(Infinity);
  map.tilesets[0].tileset.tile(gidOf("#") - 1).className = "Door";
  expect(field.costAt(cell(0, 0))).toBe(5);

  const collision = createCollision(level(["     ", "  >  "]));
  const ways = [
    findPath(collision, cell(0, 0), cell(3, 0), { size: 2 }),
    findPath(collision, cell(3, 0), cell(0, 0), { size: 2 }),
  ];
  expect(ways.map((path) => path?.length)).toEqual([undefined, 4]);
});

test("a large walker holds all its cells, and takes the wide way round others", () => {
  const collision = createCollision(level(["     ", "  #  ", "     ", "     ", "     "]));
  const ogre = new GridWalker(collision, { col: 0, row: 0, size: 2 });
  const other = new GridWalker(collision, { col: 2, row: 2 });
  expect([ogre.x, ogre.y, walkerAt(collision, cell(1, 1)) === ogre]).toEqual([16, 16, true]);
  expect(() => other.place(cell(1, 0))).toThrow("Another walker");
  expect(() => ogre.place(cell(1, 0))).toThrow("does not suit its size");
  expect(findPath(collision, cell(1, 1), cell(0, 3), { size: 2 })).toBeUndefined();
  ogre.walkTo(cell(3, 0));
  expect(ogre.path).toHaveLength(9);
  ogre.update(10_000);
  expect(CELLS.filter((at) => walkerAt(collision, at) === ogre)).toEqual([
    cell(3, 0),
    cell(4, 0),
    cell(3, 1),
    cell(4, 1),
  ]);
});

test("bad input is refused by name", () => {
  const collision = createCollision(level(["  "]));
  const make = (goals, options) => () => new FlowField(collision, goals, options);
  expect(make(cell(0.5, 0))).toThrow("not { col: 0.5, row: 0 }");
  expect(make([undefined])).toThrow("takes a cell");
  expect(make([], { size: 1.5 })).toThrow("size must be a whole number");
  expect(make([], { range: -1 })).toThrow("range must be");
  expect(make([], { costs: () => 1 })).toThrow("costs must be a record");
  expect(make([], { costs: { water: NaN } })).toThrow('The cost of "water"');
  expect(make([], { rnage: 1 })).toThrow("no option");
  expect(() => make([])().directionAt({ ...cellToGround(collision.map, 0, 0), y: NaN })).toThrow("y: NaN");
  const endless = createCollision(new TileMap({ tileWidth: 16 }));
  expect(() => new FlowField(endless, [])).toThrow("on an infinite map needs a range");
  expect(() => new FlowField(endless, cell(0, 0), { range: 1e9 }).costAt(cell(0, 0))).toThrow("shorter");
});
