import type { Cell, Point, Rect, Region } from "../core/geometry.ts";
import type { Affine } from "./affine.ts";

/**
 * The geometry of one orientation. It links three spaces: cells; the flat ground, where objects and game logic
 * live; and the map's picture, in pixels, as Tiled lays it out.
 */
export interface Grid {
  /** From the ground to the picture. */
  readonly projection: Readonly<Affine>;
  /** Whether the diagonal flip and the fourth flag turn tiles by 60 and 120 degrees. */
  readonly turnsTiles: boolean;
  /** 1 if tiles within one line are drawn by rising column, and -1 if by falling. */
  readonly columnStep: 1 | -1;

  /** Tiles are drawn by rising line. */
  lineOf(col: number, row: number): number;
  /** The x, in the picture, of the point on which a tile's bottom-left corner stands: always a whole pixel. */
  anchorX(col: number, row: number): number;
  /** The y of that point. */
  anchorY(col: number, row: number): number;
  /** The cell under a ground point. */
  cellAt(x: number, y: number): Cell;
  /** A cell's corners on the ground, clockwise. */
  outline(col: number, row: number): Point[];
  /** A region that holds at least every cell whose anchor lies in a rectangle of the picture. */
  cellsAnchoredIn(rect: Rect): Region;
  /** The rectangle of the picture that Tiled gives a region. */
  frame(region: Region): Rect;
}
