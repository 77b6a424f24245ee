import type { MapLayout } from "../core/map-layout.ts";
import type { Grid } from "./grid.ts";
import { isometricGrid } from "./isometric.ts";
import { orthogonalGrid } from "./orthogonal.ts";
import { staggeredGrid } from "./staggered.ts";

const grids = new WeakMap<MapLayout, { grid: Grid; height: number }>();

/** The geometry of a map's orientation. */
export function gridOf(layout: MapLayout): Grid {
  let known = grids.get(layout);
  // An isometric picture starts at the map's left corner, which a resize moves.
  if (!known || (known.height !== layout.height && layout.orientation === "isometric"))
    grids.set(layout, (known = { grid: createGrid(layout), height: layout.height }));
  return known.grid;
}

function createGrid(layout: MapLayout): Grid {
  if (layout.orientation === "orthogonal") return orthogonalGrid(layout);
  if (layout.orientation === "oblique") return orthogonalGrid(layout, layout.skewX, layout.skewY);
  return layout.orientation === "isometric" ? isometricGrid(layout) : staggeredGrid(layout);
}
