// A patch that shifts a map lists its cells where they are afterwards.

import type { Cell } from "../../core/geometry.ts";
import { type Delta, isShifted } from "./patch.ts";

/** The furthest that a patch shifts a map. No map is larger, so a longer shift leaves nothing. */
export const MOST_SHIFT = 2 ** 28;

/** The `col,row` of a cell that has moved. */
export function shiftKey(key: string, by: Cell): string {
  const [col, row] = key.split(",").map(Number);
  return `${col! + by.col},${row! + by.row}`;
}

/** The shift that takes another back. */
export function opposite({ col, row }: Cell): Cell {
  return { col: 0 - col, row: 0 - row };
}

/** Two shifts, one after the other. */
export function addShifts(a: Cell, b: Cell): Cell {
  return { col: a.col + b.col, row: a.row + b.row };
}

/** Moves the cells and data that a delta lists. */
export function moveListed({ cells, data }: Delta, by: Cell): void {
  if (!isShifted(by)) return;
  for (const [layer, areas] of cells)
    cells.set(
      layer,
      areas.map((area) => ({ ...area, ...addShifts(area, by) })),
    );
  for (const [layer, changes] of data)
    data.set(layer, new Map(Array.from(changes, ([cell, pair]) => [shiftKey(cell, by), pair])));
}
