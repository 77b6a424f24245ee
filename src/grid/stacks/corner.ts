/**
 * How far a tile's corner is from its cell's, along one axis, where the two differ in size. The tile is held at a pivot,
 * and a flip mirrors it about the cell.
 */
export function cornerInCell(grid: number, size: number, pivot: number, isFlipped: boolean): number {
  return Math.round((isFlipped ? 1 - pivot : pivot) * (grid - size));
}
