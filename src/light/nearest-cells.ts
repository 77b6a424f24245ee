import type { Solids } from "../collision/solids.ts";
import type { Lattice } from "./lattice.ts";

const FAR = 2 ** 30;

/**
 * Takes the column and row of each texel, and gives a texel that is on no map those of the nearest that is on one. Art
 * that overhangs a map's edge then has the fog of the cells that it stands on.
 */
export function withNearestCells(solids: Solids, cells: Int32Array, { width, height }: Lattice): Int32Array {
  const size = width * height;
  const steps = new Int32Array(size);
  for (let at = 0, col = NaN, row = NaN, isOn = false; at < size; at++) {
    if (cells[2 * at] !== col || cells[2 * at + 1] !== row)
      isOn = solids.hasCell((col = cells[2 * at]!), (row = cells[2 * at + 1]!));
    if (!isOn) steps[at] = FAR;
  }
  if (!steps.includes(FAR)) return cells;
  const bounds = solids.map.bounds;
  // A view may hold the top of a tree and none of the map.
  if (!steps.includes(0) && bounds && solids.maps[0] === solids.map)
    return cells.map((value, at) =>
      Math.max(0, Math.min((at & 1 ? bounds.height : bounds.width) - 1, value)),
    );

  const nearest = cells.slice();
  const take = (at: number, from: number): void => {
    if (steps[from]! + 1 >= steps[at]!) return;
    steps[at] = steps[from]! + 1;
    nearest[2 * at] = nearest[2 * from]!;
    nearest[2 * at + 1] = nearest[2 * from + 1]!;
  };
  for (let start = 0; start < size; start += width) {
    for (let at = start + 1; at < start + width; at++) take(at, at - 1);
    for (let at = start + width - 2; at >= start; at--) take(at, at + 1);
  }
  for (let at = width; at < size; at++) take(at, at - width);
  for (let at = size - width - 1; at >= 0; at--) take(at, at + width);
  return nearest;
}
