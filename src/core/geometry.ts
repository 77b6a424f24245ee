/** A cell of a map, by column and row. Either may be negative on an infinite map. */
export interface Cell {
  col: number;
  row: number;
}

/** A cell, perhaps on a raised floor. */
export type CellAtHeight = Cell & { z?: number | undefined };

/** Whether the first of a call's `col, row` is a whole cell in their place. */
export function isCell(col: number | Cell): col is Cell {
  return (col as Partial<Cell> | undefined)?.col !== undefined;
}

/** A point, in pixels. */
export interface Point {
  x: number;
  y: number;
}

/** A rectangle of cells: its top-left cell, and its size in cells. */
export interface Region extends Cell {
  width: number;
  height: number;
}

/** A rectangle in pixels: its top-left corner, and its size. */
export interface Rect extends Point {
  width: number;
  height: number;
}

/** The cells that two regions share; its width or height is 0 if there are none. */
export function intersectRegions(a: Region, b: Region): Region {
  const col = Math.max(a.col, b.col);
  const row = Math.max(a.row, b.row);
  return {
    col,
    row,
    width: Math.max(0, Math.min(a.col + a.width, b.col + b.width) - col),
    height: Math.max(0, Math.min(a.row + a.height, b.row + b.height) - row),
  };
}

/** The smallest region that holds both. */
export function uniteRegions(a: Region | undefined, b: Region): Region {
  if (!a) return b;
  const col = Math.min(a.col, b.col);
  const row = Math.min(a.row, b.row);
  return {
    col,
    row,
    width: Math.max(a.col + a.width, b.col + b.width) - col,
    height: Math.max(a.row + a.height, b.row + b.height) - row,
  };
}
