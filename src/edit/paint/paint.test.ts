import * as fc from "fast-check";
import { cellToGround, TileLayer, TileMap, Tileset, withFlips } from "tilewright";
import {
  drawEllipse,
  drawLine,
  drawRectangle,
  drawStamp,
  floodFill,
  replaceTiles,
  Stamp,
} from "tilewright/edit";
import { expect, test } from "vitest";
import { placeInCell } from "../../grid/placement.ts";

const sheet = (source) =>
  new Tileset({
    image: { width: 64, height: 64, pixels: undefined, source, location: source },
    tileWidth: 8,
  });
const ORIGIN = { col: 0, row: 0 };
const layerOf = (rows, options) =>
  TileMap.fromRows(
    rows.map((row) => Array.from(row, (char) => Number(char) || 0)),
    { tilesets: [sheet("a.png")], ...options },
  ).tileLayer("Ground");
const empty = (width, height, options) => layerOf(Array(height).fill(".".repeat(width)), options);
const show = (layer) =>
  layer
    .read()
    .join("")
    .replaceAll("0", ".")
    .match(new RegExp(`.{${layer.map.width}}`, "g"));

/** Hexagons and diamonds whose neighbours are all equally far. */
const LAYOUTS = [
  { orientation: "orthogonal", tileWidth: 60, tileHeight: 60 },
  ...["odd", "even"].flatMap((staggerIndex) => [
    { orientation: "staggered", staggerAxis: "x", staggerIndex, tileWidth: 60, tileHeight: 60 },
    { orientation: "staggered", staggerAxis: "y", staggerIndex, tileWidth: 60, tileHeight: 60 },
    {
      orientation: "hexagonal",
      staggerAxis: "x",
      staggerIndex,
      tileWidth: 60,
      tileHeight: 52,
      hexSideLength: 30,
    },
    {
      orientation: "hexagonal",
      staggerAxis: "y",
      staggerIndex,
      tileWidth: 52,
      tileHeight: 60,
      hexSideLength: 30,
    },
  ]),
];
const layout = fc.constantFrom(...LAYOUTS);
const cell = fc.record({ col: fc.nat(19), row: fc.nat(19) });
const distance = (map, a, b) => {
  const [from, to] = [a, b].map(({ col, row }) => cellToGround(map, col, row));
  return Math.hypot(from.x - to.x, from.y - to.y);
};
const sideOf = ({ orientation }) => ({ orthogonal: 61, staggered: 43, hexagonal: 53 })[orientation];
function cellsOf(layer) {
  const cells = [];
  layer.forEach((gid, col, row) => cells.push({ gid, col, row }));
  return cells.toSorted((a, b) => a.gid - b.gid);
}

test("rectangles and ellipses are filled or outlined, and kept within the map and a selection", () => {
  const layer = empty(16, 5);
  drawEllipse(layer, { ...ORIGIN, width: 7, height: 5 }, 1, { outline: true });
  drawEllipse(layer, { col: 7, row: 0, width: 3, height: 3 }, 2);
  drawRectangle(layer, { col: 11, row: 0, width: 9, height: 4 }, 3, { outline: true });
  drawRectangle(layer, { col: -5, row: 4, width: 99, height: 9 }, Stamp.fromRows(layer.map, [[4, 5]]), {
    within: { col: 8, row: 0, width: 5, height: 9 },
  });
  expect(show(layer)).toEqual([
    "..111...2..33333",
    "11...11222.3....",
    "1.....1.2..3....",
    "11...11....33333",
    "..111...54545...",
  ]);
});

test("a line joins its ends through cells that touch, on every grid", () => {
  const property = fc.property(layout, cell, cell, (options, from, to) => {
    const layer = new TileMap(options).addLayer(new TileLayer(""));
    drawLine(layer, from, to, 1);
    const reach = sideOf(options) * (options.orientation === "hexagonal" ? 1 : Math.SQRT2);
    const cells = cellsOf(layer).toSorted(
      (a, b) => distance(layer.map, a, from) - distance(layer.map, b, from),
    );
    expect([cells[0], cells.at(-1)]).toMatchObject([from, to]);
    expect(cells.slice(1).filter((each, index) => distance(layer.map, each, cells[index]) > reach)).toEqual(
      [],
    );
  });
  fc.assert(property, { numRuns: 300 });
});

test("a flood fill takes just the cells that a plain search finds, on every grid", () => {
  const noise = fc.array(fc.constantFrom(0, 0, 0, 1, 1), { minLength: 400, maxLength: 400 });
  const property = fc.property(layout, noise, cell, (options, data, start) => {
    const layer = TileMap.fromArray(data, { ...options, width: 20 }).tileLayer("Ground");
    const at = (index) => ({ col: index % 20, row: Math.floor(index / 20) });
    const found = new Set([start.row * 20 + start.col]);
    for (const from of found)
      for (const to of [-21, -20, -19, -1, 1, 19, 20, 21].map((step) => from + step))
        if (data[to] === data[from] && distance(layer.map, at(from), at(to)) < sideOf(options)) found.add(to);
    expect(floodFill(layer, start, 7)).toBe(found.size);
    expect([...layer.read()]).toEqual(data.map((gid, index) => (found.has(index) ? 7 : gid)));
  });
  fc.assert(property, { numRuns: 60 });
});

test("a fill with a pattern that holds the old tile ends, and on an infinite map stops at what is used", () => {
  const layer = layerOf(["1111", "1221"]);
  expect(floodFill(layer, ORIGIN, Stamp.fromRows(layer.map, [[1, 3]]))).toBe(6);
  expect(replaceTiles(layer, 3, 0)).toBe(3);
  expect(replaceTiles(layer, 0, 4, { within: { ...ORIGIN, width: 2, height: 2 } })).toBe(1);
  expect(show(layer)).toEqual(["141.", "122."]);
  const endless = new TileMap({ tileWidth: 8 }).addLayer(new TileLayer(""));
  endless.set(-1, 0, 1);
  expect(floodFill(endless, ORIGIN, 2)).toBe(511);
});

test("flips and turns move the cells and their pictures as one, wherever the stamp is put down", () => {
  const moves = fc.array(fc.constantFrom("horizontal", "vertical", 1, -1, 2), { maxLength: 5 });
  const property = fc.property(layout, cell, cell, moves, (options, from, to, list) => {
    const square = { width: 8, height: 8 };
    const map = new TileMap(options);
    const [source, target] = [map.addLayer(new TileLayer("")), map.addLayer(new TileLayer(""))];
    source.write({ ...from, width: 3, height: 2 }, [1, 2, 0, 3, 4, 5]);
    let stamp = Stamp.copy(source, { ...from, width: 3, height: 2 });
    for (const move of list) stamp = typeof move === "string" ? stamp.flipped(move) : stamp.turned(move);
    drawStamp(target, to, stamp);

    const [before, after] = [source, target].map((layer) =>
      cellsOf(layer)
        .toSorted((a, b) => withFlips(a.gid) - withFlips(b.gid))
        .map((each) => ({ ...each, ...cellToGround(map, each.col, each.row) })),
    );
    expect(after).toHaveLength(5);
    for (const [index, { gid, x, y }] of after.entries()) {
      const { a, b, c, d } = placeInCell(map, { tileset: new Tileset(), size: square, picture: square }, gid);
      const [dx, dy] = [before[index].x - before[0].x, before[index].y - before[0].y];
      expect(Math.hypot(a * dx + c * dy - (x - after[0].x), b * dx + d * dy - (y - after[0].y))).toBeLessThan(
        1,
      );
    }
  });
  fc.assert(property, { numRuns: 300 });
});

test("a stamp brings its tileset to another map, and its empty cells erase only if asked", () => {
  const stamp = Stamp.copy(layerOf(["1.2"]), { ...ORIGIN, width: 3, height: 1 });
  const layer = layerOf(["999", "999"], { tilesets: [sheet("b.png")] });
  drawStamp(layer, ORIGIN, stamp);
  drawStamp(layer, { col: 0, row: 1 }, stamp, { overwrite: true });
  expect([[...layer.read()], layer.map.tilesets.length]).toEqual([[65, 9, 66, 65, 0, 66], 2]);
});

test("a wrong call says what is wrong", () => {
  const layer = empty(2, 2);
  expect(() => floodFill(layer.map, ORIGIN, 1)).toThrow("A tile layer is needed");
  expect(() => drawLine(layer, { x: 0, y: 0 }, ORIGIN, 1)).toThrow("A cell is { col, row }");
  expect(() => drawRectangle(layer, layer.map.bounds, -1)).toThrow("A gid is a whole number");
  expect(() => drawEllipse(layer, layer.map.bounds, 1, { hollow: true })).toThrow('no option "hollow"');
});
