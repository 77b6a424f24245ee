import * as fc from "fast-check";
import { TileLayer, TileMap, withFlips } from "tilewright";
import { expect, test } from "vitest";

const coordinate = fc.integer({ min: -40, max: 40 });
const gid = fc.oneof(
  fc.constant(0),
  fc.integer({ min: 1, max: 9 }),
  fc.constantFrom(0xffff, 0x10000, 0x80000001, 0xffffffff),
);
const region = fc.record({ col: coordinate, row: coordinate, width: fc.nat(40), height: fc.nat(40) });

test("set, fill and write agree with a plain table, and leave no empty chunk behind", () => {
  const edit = fc.record({
    how: fc.constantFrom("set", "fill", "write"),
    region,
    gids: fc.array(gid, { minLength: 1, maxLength: 5 }),
  });
  const property = fc.property(fc.array(edit, { maxLength: 12 }), region, (edits, probe) => {
    const layer = new TileLayer("L");
    const table = new Map();
    const cellsOf = ({ col, row, width, height }) =>
      Array.from({ length: width * height }, (_, i) => [col + (i % width), row + Math.floor(i / width)]);
    for (const { how, region: area, gids } of edits) {
      const values = cellsOf(area).map((_, i) => gids[how === "fill" ? 0 : i % gids.length]);
      cellsOf(area).forEach(([col, row], i) => {
        if (values[i] === 0) table.delete(`${col},${row}`);
        else table.set(`${col},${row}`, values[i]);
        if (how === "set") layer.set(col, row, values[i]);
      });
      if (how === "fill") layer.fill(gids[0], area);
      if (how === "write") layer.write(area, values);
    }

    const expected = cellsOf(probe).map((cell) => table.get(cell.join()) ?? 0);
    expect([...layer.read(probe)]).toEqual(expected);
    expect(cellsOf(probe).map(([col, row]) => layer.get(col, row))).toEqual(expected);
    const visited = [];
    layer.forEach((value, col, row) => visited.push(table.get(`${col},${row}`) === value));
    expect(visited).toEqual(Array(table.size).fill(true));
    expect(layer.chunks.size).toBe(
      new Set(
        [...table.keys()].map((key) =>
          key
            .split(",")
            .map((n) => n >> 4)
            .join(),
        ),
      ).size,
    );
  });
  fc.assert(property);
});

test("a chunk takes 16 bits a cell until it needs more, and only that chunk widens", () => {
  const layer = new TileLayer("L");
  layer.fill(7, { col: 0, row: 0, width: 32, height: 16 });
  layer.set(0, 0, withFlips(7, { horizontal: true }));
  expect([0, 1].map((x) => layer.chunks.at(x, 0).cells.BYTES_PER_ELEMENT)).toEqual([4, 2]);
  expect([layer.get(0, 0), layer.get(1, 0)]).toEqual([0x80000007, 7]);
});

test("cells far apart do not collide", () => {
  const layer = new TileLayer("L");
  const cells = [0, -1, 2 ** 18, -(2 ** 18), 2 ** 19, 2 ** 29 - 1, -(2 ** 29)].flatMap((col, _, all) =>
    all.map((row) => [col, row]),
  );
  cells.forEach(([col, row], index) => layer.set(col, row, index + 1));
  expect(cells.map(([col, row]) => layer.get(col, row))).toEqual(cells.map((_, index) => index + 1));
  expect([layer.get(2 ** 32, 0), layer.get(NaN, 0), layer.get(-0.5, 0.5)]).toEqual([0, 0, 8]);
  layer.fill(0);
  expect(layer.usedRegion()).toBeUndefined();
});

test("a finite map refuses a cell outside it, and cuts regions off at its edge", () => {
  const layer = new TileMap({ width: 2, height: 2, tileWidth: 8 }).addLayer(new TileLayer("L"));
  expect(() => layer.set(2, 0, 1)).toThrow(
    'Cell (2, 0) is outside layer "L", which has columns 0 to 1 and rows 0 to 1.',
  );
  layer.fill(1);
  layer.write({ col: -1, row: 1, width: 2, height: 2 }, [2, 3, 4, 5]);
  expect([...layer.read({ col: -1, row: 0, width: 3, height: 3 })]).toEqual([0, 1, 1, 0, 3, 1, 0, 0, 0]);
});

test("a wrong call changes nothing", () => {
  const layer = new TileLayer("L");
  const two = { col: 0, row: 0, width: 2, height: 1 };
  expect(() => layer.write(two, [1, -1])).toThrow("not -1");
  expect(() => layer.write(two, [1])).toThrow("takes 2 gids, but 1 were given");
  expect(() => layer.set(0.5, 0, 1)).toThrow("whole column");
  expect(() => layer.set(0, 0, 1 | 0x80000000)).toThrow("withFlips");
  expect(() => layer.fill(1)).toThrow("no bounds");
  expect(() => layer.fill(1, { ...two, width: 1e6, height: 1e6 })).toThrow("over 2^28 cells");
  expect(layer.chunks.size).toBe(0);
});

test("data belongs to one cell, whatever tile is there, and takes no chunk", () => {
  const layer = new TileLayer("L");
  layer.setData(3, -4, { open: false });
  expect([layer.getData(3, -4), layer.getData(3, 4), layer.chunks.size]).toEqual([
    { open: false },
    undefined,
    0,
  ]);
  layer.set(3, -4, 9);
  expect(layer.allData()).toEqual([{ col: 3, row: -4, data: { open: false } }]);
  layer.setData(3, -4, undefined);
  expect(layer.allData()).toEqual([]);
});
