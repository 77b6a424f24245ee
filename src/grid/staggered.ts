import type { Point } from "../core/geometry.ts";
import type { MapLayout } from "../core/map-layout.ts";
import { identity } from "./affine.ts";
import type { Grid } from "./grid.ts";

/**
 * Hexagons, or with sides of length 0 staggered diamonds. Cells lie in strips, of which every other one is
 * shifted by half a cell. `u` runs across the strips and `v` along them, so one text serves both stagger axes.
 */
export function staggeredGrid(layout: MapLayout): Grid {
  const inColumns = layout.staggerAxis === "x";
  const hexagonal = layout.orientation === "hexagonal";
  const side = hexagonal ? layout.hexSideLength : 0;
  // Tiled rounds each half down, so an odd size loses a pixel.
  const tip = Math.trunc(((inColumns ? layout.tileWidth : layout.tileHeight) - side) / 2);
  const pitch = tip + side;
  const half = Math.trunc((inColumns ? layout.tileHeight : layout.tileWidth) / 2);
  const boxHeight = inColumns ? 2 * half : pitch + tip;
  const parity = layout.staggerIndex === "even" ? 1 : 0;

  const shifted = (strip: number): number => (strip & 1) ^ parity;
  const startOf = (strip: number, index: number): number => (2 * index + shifted(strip)) * half;
  /** Swaps between (u, v) and (x, y), in either direction. */
  const orient = (u: number, v: number): Point => (inColumns ? { x: u, y: v } : { x: v, y: u });

  return {
    projection: identity(),
    turnsTiles: hexagonal,
    columnStep: 1,
    lineOf: (col, row) => (inColumns ? 2 * row + shifted(col) : row),
    anchorX: (col, row) => (inColumns ? col * pitch : startOf(row, col)),
    anchorY: (col, row) => (inColumns ? startOf(col, row) : row * pitch) + boxHeight,

    cellAt(x, y) {
      const { x: u, y: v } = orient(x, y);
      const indexIn = (strip: number): number => Math.floor((v - startOf(strip, 0)) / (2 * half));
      let strip = Math.floor(u / pitch);
      // The corners beside a cell's tip belong to the strip before.
      const fromMiddle = Math.abs(v - startOf(strip, indexIn(strip)) - half);
      if (u - strip * pitch < (tip * fromMiddle) / half) strip--;
      const cell = orient(strip, indexIn(strip));
      return { col: cell.x, row: cell.y };
    },

    outline(col, row) {
      const { x: strip, y: index } = orient(col, row);
      const at = (u: number, v: number): Point => orient(strip * pitch + u, startOf(strip, index) + v);
      const corners =
        side === 0
          ? [at(0, half), at(tip, 0), at(2 * tip, half), at(tip, 2 * half)]
          : [
              at(0, half),
              at(tip, 0),
              at(pitch, 0),
              at(pitch + tip, half),
              at(pitch, 2 * half),
              at(tip, 2 * half),
            ];
      return inColumns ? corners : corners.toReversed();
    },

    cellsAnchoredIn({ x, y, width, height }) {
      const step = orient(pitch, 2 * half);
      return {
        col: Math.floor(x / step.x) - 1,
        row: Math.floor((y - boxHeight) / step.y) - 1,
        width: Math.ceil(width / step.x) + 3,
        height: Math.ceil(height / step.y) + 3,
      };
    },

    frame({ col, row, width, height }) {
      const { x: strip, y: index } = orient(col, row);
      const { x: strips, y: length } = orient(width, height);
      const corner = orient(strip * pitch, strips > 1 ? 2 * index * half : startOf(strip, index));
      const size = orient(strips * pitch + tip, 2 * length * half + (strips > 1 ? half : 0));
      return { ...corner, width: size.x, height: size.y };
    },
  };
}
