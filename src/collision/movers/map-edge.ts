import { type Box, meet, TOUCH, widened, without } from "../convex.ts";
import { outsidePart } from "../map-solids.ts";
import type { Part } from "../part.ts";
import { EVERYWHERE, type Solids } from "../solids.ts";

/** Where a box is: wholly `on` the maps, `astride` their edge with its centre on them, or `off` them. */
export type Standing = "on" | "astride" | "off";

/** No walls. */
export const NO_FENCE: readonly Part[] = [];

/** Where a box is, on the ground of some solids. */
export function standingOf(solids: Solids, box: Box): Standing {
  if (!solids.covers((box.left + box.right) / 2, (box.top + box.bottom) / 2)) return "off";
  const inner = widened(box, -TOUCH);
  return isInOneArea(solids, inner) || gapsIn(solids, inner, inner).length === 0 ? "on" : "astride";
}

/** Walls on the ground that no map covers. They are right within a box, and so cost nothing for the far maps of a world. */
export function fenceWithin(solids: Solids, reach: Box): readonly Part[] {
  if (isInOneArea(solids, reach)) return NO_FENCE;
  return gapsIn(solids, EVERYWHERE, reach).map(outsidePart);
}

function isInOneArea(solids: Solids, box: Box): boolean {
  const area = solids.areaAt(box);
  return area !== undefined && box.right <= area.right && box.bottom <= area.bottom;
}

/** What the maps near one box leave of another. Rounding can part maps that touch, which makes no gap. */
function gapsIn({ areas }: Solids, whole: Box, near: Box): Box[] {
  return areas
    .filter((area) => meet(area, near))
    .reduce(without, [whole])
    .filter(({ left, top, right, bottom }) => Math.min(right - left, bottom - top) > TOUCH / 100);
}
