import { createCollision, findOpenCell } from "tilewright/collision";
import { expect, test } from "vitest";
import { level } from "../../../test/support/level.ts";

const find = (rows, col, row, options) => findOpenCell(createCollision(level(rows)), { col, row }, options);

test("an open cell is its own answer, even if it is walled in", () => {
  expect(find(["# #  "], 1, 0)).toEqual({ col: 1, row: 0 });
});

test("a solid cell, or one off the map, gives the nearest that can be left", () => {
  expect(find(["# ###  "], 2, 0)).toEqual({ col: 5, row: 0 });
  expect(find(["  ", "  "], 30, 1)).toEqual({ col: 1, row: 1 });
  // Cell (3, 3) is in an earlier ring, but further away.
  expect(find(["####  ", "######", "######", "###  #"], 0, 0)).toEqual({ col: 4, row: 0 });
});

test("it takes an agent's size and the caller's blocks", () => {
  expect(find(["    "], 0, 0, { blocked: (col) => col < 2 })).toEqual({ col: 2, row: 0 });
  expect(find(["     ", "##   "], 0, 0, { size: 2 })).toEqual({ col: 2, row: 0 });
});

test("it gives undefined where there is no room, and refuses what is no cell", () => {
  expect(find(["##", "##"], 0, 0)).toBeUndefined();
  expect(() => find(["  "], 0.5, 0)).toThrow("must be a cell");
});
