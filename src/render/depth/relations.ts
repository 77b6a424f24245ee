import { FOOTING } from "../../grid/footing.ts";
import type { MapView } from "../../grid/map-view.ts";
import type { Figure } from "./figure.ts";
import { slant } from "./outline.ts";

/** Tiles whose sides differ by no more pixels than this are of one kind: planks, say, and not a plank and a wall. */
const RAGGED = 2;
/** What only meets a tile must not overlap it by a rounding error. */
const HAIR = 0.01;

/** A figure's height for sorting: a floor is a little under whatever stands on it. */
export function levelOf({ z, floor }: Figure): number {
  return floor ? z - FOOTING : z;
}

/** Whether two figures may overlap. Much of a tile's box may be empty, and to heed that would tie figures in rings. */
export function touch(a: Figure, b: Figure, view: MapView): boolean {
  const boxes = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes && (view.diamondReach === 0 || !(isAbove(a, b, view) || isAbove(b, a, view)));
}

/** Whether one figure ends above the start of another. A tile among diamonds tapers to a tip at each end. */
function isAbove(upper: Figure, lower: Figure, view: MapView): boolean {
  const [first, second] = [upper.rise < Infinity, lower.rise < Infinity];
  const across = Math.max(
    0,
    (first ? upper.footX : upper.left) - (second ? lower.footX : lower.right),
    (second ? lower.footX : lower.left) - (first ? upper.footX : upper.right),
  );
  const bottom = first ? upper.footY - view.lift * upper.z + view.cellRise + upper.hang : upper.bottom;
  const top = second ? lower.footY - view.lift * lower.z - view.cellRise - lower.rise : lower.top;
  return bottom - slant(view, across) <= top + HAIR;
}

/**
 * Whether a figure is in front of a tile (1) or behind it (-1) when it stands off the side corner of its diamond, or
 * else 0. Depth says nothing there, but the next tile does: it shows which way the wall or the edge runs.
 */
function besideCorner(
  { footX, footY, floor, hang, tiles }: Figure,
  figure: Figure,
  { diamondReach, cellRise }: MapView,
): number {
  if (diamondReach === 0 || figure.tiles) return 0;
  const across = (figure.footX - footX) / diamondReach;
  if (Math.abs(across) - Math.abs(figure.depth - footY) / cellRise < 1) return 0;
  const x = footX + Math.sign(across) * diamondReach;
  const least = floor ? Math.max(0, hang - RAGGED) : 0;
  return (
    Number(tiles!.hangAt(x, footY - cellRise) >= least) - Number(tiles!.hangAt(x, footY + cellRise) >= least)
  );
}

/** Whether a tile must be drawn after a figure that comes after it by depth. */
export function hides(tile: Figure, figure: Figure, view: MapView): boolean {
  if (!tile.tiles || figure.z >= tile.crest - FOOTING) return false;
  const side = besideCorner(tile, figure, view);
  if (!tile.floor) return side < 0 && figure.z <= tile.z;
  return (side === 0 ? figure.depth <= tile.footY : side < 0) || isOverhead(tile, figure, view);
}

/** Whether a floor tile is wholly over a figure's head. One that is too tall for the ceiling over it is taken to stoop. */
function isOverhead({ z, hang, tiles }: Figure, { footX, footY, top }: Figure, { lift }: MapView): boolean {
  if (lift > 0 && lift * z - hang >= footY - top - HAIR) return true;
  // A foot on the line between two cells is in the farther one.
  const ceiling = tiles!.hangAt(footX, footY - HAIR);
  return ceiling >= 0 && hang <= ceiling + RAGGED;
}

/** Whether a figure must be drawn after a tile that comes after it by depth: it is on top of it, or along its face. */
export function tops(figure: Figure, tile: Figure, view: MapView): boolean {
  if (figure.z >= tile.crest - FOOTING) return tile.floor || figure.depth > tile.depth - view.cellRise;
  return !tile.floor && besideCorner(tile, figure, view) > 0;
}
