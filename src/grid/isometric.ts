import type { MapLayout } from "../core/map-layout.ts";
import type { Grid } from "./grid.ts";
import { lattice } from "./lattice.ts";

/** Diamonds. On the ground each is a square of `tileHeight`, as in the positions of Tiled's objects. */
export function isometricGrid({ tileWidth, tileHeight, height: mapHeight }: MapLayout): Grid {
  const half = (pixels: number): number => Math.trunc(pixels / 2);
  // Tiled puts the map's left corner at x = 0.
  const originX = half(mapHeight * tileWidth);
  const slope = tileWidth / tileHeight / 2;
  return {
    ...lattice(tileHeight, tileHeight, { a: slope, b: 0.5, c: -slope, d: 0.5, e: originX, f: 0 }),
    turnsTiles: false,
    columnStep: 1,
    lineOf: (col, row) => col + row,
    // Where a tile of odd size lands in Tiled depends on what else is in its layer. This is the commonest place.
    anchorX: (col, row) => Math.floor(((col - row - 1) * tileWidth) / 2) + (tileWidth % 2) + originX,
    anchorY: (col, row) => Math.ceil(((col + row) * tileHeight) / 2) + tileHeight,
    frame: ({ col, row, width, height }) => ({
      x: half((col - row - height) * tileWidth) + originX,
      y: half((col + row) * tileHeight),
      width: half((width + height) * tileWidth),
      height: half((width + height) * tileHeight),
    }),
  };
}
