import type { MapLayout } from "../core/map-layout.ts";
import type { Grid } from "./grid.ts";
import { lattice } from "./lattice.ts";

/** Rectangles in rows. With a skew they are oblique: tiles are moved along the slant, but not sheared. */
export function orthogonalGrid(
  { tileWidth, tileHeight, renderOrder }: MapLayout,
  skewX = 0,
  skewY = 0,
): Grid {
  const rowStep = renderOrder.endsWith("up") ? -1 : 1;
  const shear = { a: 1, b: skewY / tileWidth, c: skewX / tileHeight, d: 1, e: 0, f: 0 };
  return {
    ...lattice(tileWidth, tileHeight, shear),
    turnsTiles: false,
    columnStep: renderOrder.startsWith("left") ? -1 : 1,
    lineOf: (_col, row) => row * rowStep,
    anchorX: (col, row) => col * tileWidth + (row + 1) * skewX,
    anchorY: (col, row) => (row + 1) * tileHeight + col * skewY,
  };
}
