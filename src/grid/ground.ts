import { checkFinite } from "../core/errors.ts";
import { type Cell, isCell, type Point } from "../core/geometry.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { gridOf } from "./grid-of.ts";
import { boxAround } from "./rect.ts";

/** The cell at a ground point, by the exact outline of a diamond or hexagon. It may lie outside the map. */
export function groundToCell(map: TileMap, x: number, y: number): Cell {
  const grid = gridOf(checkMap(map));
  const { col, row } = grid.cellAt(
    (checkFinite("x", x) - map.x) / map.scale,
    (checkFinite("y", y) - map.y) / map.scale,
  );
  // Adding 0 turns -0 into 0.
  return { col: col + 0, row: row + 0 };
}

/** The ground point at the centre of a cell. */
export function cellToGround(map: TileMap, col: number, row: number): Point;
/** The same, for a cell given as `{ col, row }`. */
export function cellToGround(map: TileMap, cell: Cell): Point;
export function cellToGround(map: TileMap, col: number | Cell, row = NaN): Point {
  if (isCell(col)) return cellToGround(map, col.col, col.row);
  const { x, y, width, height } = boxAround(groundOutline(map, col, row));
  return { x: x + width / 2, y: y + height / 2 };
}

/** The ground points at the corners of a cell, clockwise. */
export function groundOutline(map: TileMap, col: number, row: number): Point[] {
  const corners = gridOf(checkMap(map)).outline(checkFinite("col", col), checkFinite("row", row));
  return corners.map(({ x, y }) => ({ x: map.x + x * map.scale, y: map.y + y * map.scale }));
}
