import { gridKey } from "../core/chunk-store.ts";

/** A key for a column and a row, however far they are from the origin. */
export function placeKey(col: number, row: number): number | string {
  return Math.abs(col) < 2 ** 25 && Math.abs(row) < 2 ** 25 ? gridKey(col, row) : `${col},${row}`;
}
