import type { MapLayout } from "../core/map-layout.ts";
import type { Grid } from "./grid.ts";
import { isometricGrid } from "./isometric.ts";
import { orthogonalGrid } from "./orthogonal.ts";
import { staggeredGrid } from "./staggered.ts";

const grids = new WeakMap<MapLayout, Grid>();

/** The geometry of a map's orientation. */
export function gridOf(layout: MapLayout): Grid {
  let grid = grids.get(layout);
  if (!grid) grids.set(layout, (grid = createGrid(layout)));
  return grid;
}

function createGrid(layout: MapLayout): Grid {
  if (layout.orientation === "orthogonal") return orthogonalGrid(layout);
  if (layout.orientation === "oblique") return orthogonalGrid(layout, layout.skewX, layout.skewY);
  return layout.orientation === "isometric" ? isometricGrid(layout) : staggeredGrid(layout);
}
