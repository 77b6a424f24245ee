import { FOOTING } from "../../grid/footing.ts";
import type { MapView } from "../../grid/map-view.ts";
import type { Figure } from "./figure.ts";

/** A figure's height for sorting: a floor is a little under whatever stands on it. */
export function levelOf({ z, floor }: Figure): number {
  return floor ? z - FOOTING : z;
}

/** Whether the boxes of two figures overlap. */
export function touch(a: Figure, b: Figure): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * Whether a figure is in front of a tile (1) or behind it (-1) when it stands off the side corner of its diamond, or
 * else 0. Depth says nothing there, but the next tile does: it shows which way the wall or the edge runs.
 */
function besideCorner(
  { footX, footY, tiles }: Figure,
  figure: Figure,
  { diamondReach, cellRise }: MapView,
): number {
  if (diamondReach === 0 || figure.tiles) return 0;
  const across = (figure.footX - footX) / diamondReach;
  if (Math.abs(across) - Math.abs(figure.depth - footY) / cellRise < 1) return 0;
  const x = footX + Math.sign(across) * diamondReach;
  return Number(tiles!.covers(x, footY - cellRise)) - Number(tiles!.covers(x, footY + cellRise));
}

/** Whether a tile must be drawn after a figure that comes after it by depth. */
export function hides(tile: Figure, figure: Figure, view: MapView): boolean {
  if (!tile.tiles || figure.z >= tile.crest - FOOTING) return false;
  const side = besideCorner(tile, figure, view);
  if (!tile.floor) return side < 0 && figure.z <= tile.z;
  // A foot on the line between two cells is in the farther one.
  return (
    (side === 0 ? figure.depth <= tile.footY : side < 0) ||
    tile.tiles.covers(figure.footX, figure.footY - 0.01)
  );
}

/** Whether a figure must be drawn after a tile that comes after it by depth: it is on top of it, or along its face. */
export function tops(figure: Figure, tile: Figure, view: MapView): boolean {
  if (figure.z >= tile.crest - FOOTING) return tile.floor || figure.depth > tile.depth - view.cellRise;
  return !tile.floor && besideCorner(tile, figure, view) > 0;
}
