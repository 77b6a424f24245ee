/**
 * How far LDtk draws a tile's corner from its cell's, along one axis. A point of the tile is held at a point of the cell,
 * each a share of its side. A flip mirrors the tile about that point and moves it on by one cell.
 */
export function cornerInCell(
  grid: number,
  size: number,
  [inCell, inTile]: readonly [number, number],
  isFlipped: boolean,
): number {
  return Math.round(inCell * grid + (isFlipped ? grid - (1 - inTile) * size : -inTile * size));
}
