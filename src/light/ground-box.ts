import { type Box, emptyBox, include } from "../collision/convex.ts";
import type { Collision } from "../collision/collision.ts";
import { usedCells } from "../grid/map-frame.ts";

/** A box round the cells of a map, or of a world's loaded maps, on its own ground. An infinite map has those that are in use. */
export function groundBoxOf({ world, map, solids: { areas, cells } }: Collision): Box {
  if (world) return areas.reduce((box: Box, area) => include(box, area), emptyBox());
  if (cells.bounds) return cells.bounds;
  const { col, row, width, height } = usedCells(map.allLayers());
  const { stepX, stepY, cell } = cells;
  return {
    left: col * stepX,
    top: row * stepY,
    right: (col + width - 1) * stepX + cell.right,
    bottom: (row + height - 1) * stepY + cell.bottom,
  };
}
