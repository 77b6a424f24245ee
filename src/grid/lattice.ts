import type { Rect, Region } from "../core/geometry.ts";
import { type Affine, invert } from "./affine.ts";
import type { Grid } from "./grid.ts";
import { boxThrough, cornersOf } from "./rect.ts";

type Lattice = Pick<Grid, "projection" | "cellAt" | "outline" | "cellsAnchoredIn" | "frame">;

/** What orientations share whose cells are rectangles on the ground, however they are projected. */
export function lattice(cellWidth: number, cellHeight: number, projection: Affine): Lattice {
  const unproject = invert(projection);
  const ground = ({ col, row, width, height }: Region): Rect => ({
    x: col * cellWidth,
    y: row * cellHeight,
    width: width * cellWidth,
    height: height * cellHeight,
  });

  return {
    projection,
    cellAt: (x, y) => ({ col: Math.floor(x / cellWidth), row: Math.floor(y / cellHeight) }),
    outline: (col, row) => cornersOf(ground({ col, row, width: 1, height: 1 })),
    cellsAnchoredIn(rect) {
      // An anchor lies at most half a cell outside its own cell: below it, on an isometric map.
      const box = boxThrough(unproject, rect);
      const col = Math.floor(box.x / cellWidth) - 1;
      const row = Math.floor(box.y / cellHeight) - 2;
      return {
        col,
        row,
        width: Math.ceil(box.width / cellWidth) + 3,
        height: Math.ceil(box.height / cellHeight) + 3,
      };
    },
    frame(region) {
      const { x, y, width, height } = boxThrough(projection, ground(region));
      return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
    },
  };
}
