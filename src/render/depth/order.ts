// Figures are sorted by depth, and floor tiles by their far edges. That alone is right for all that is on one level.
// Height makes two exceptions: a floor must wait for what is under it or behind it, and whatever is on top of a tile
// must wait for that tile. No single key says both, so the few figures in question are pulled ahead of their turn.

import type { Figure } from "./figure.ts";

/** What stands this little below a floor is on it, since a physics engine never rests a body at an exact height. */
export const FOOTING = 0.5;

function byDepth(a: Figure, b: Figure): number {
  return (
    a.depth - b.depth || levelOf(a) - levelOf(b) || a.style.position - b.style.position || a.order - b.order
  );
}

function levelOf({ z, floor }: Figure): number {
  return floor ? z - FOOTING : z;
}

function touch(a: Figure, b: Figure): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** Whether a tile is a floor, and is in front of a lower figure or over it. */
function hides(tile: Figure, figure: Figure): boolean {
  return (
    tile.floor !== undefined &&
    figure.z < levelOf(tile) &&
    // A foot on the line between two cells is in the farther one.
    (figure.depth <= tile.footY || tile.floor.covers(figure.footX, figure.footY - 0.01))
  );
}

/** Whether a figure is on top of a tile that comes after it by depth. `cellRise` leads to the tile's far edge. */
function rides(figure: Figure, tile: Figure, cellRise: number): boolean {
  return (
    figure.z >= tile.crest - FOOTING && (tile.floor !== undefined || figure.depth > tile.depth - cellRise)
  );
}

/** Puts figures in the order in which to draw them. The list is sorted in place, and may be returned. */
export function orderByDepth(figures: Figure[], cellRise: number): readonly Figure[] {
  figures.sort(byDepth);
  const waits = findWaits(figures, cellRise);
  return waits ? pullAhead(figures, waits) : figures;
}

/** For each figure that must wait for later ones, their indices; undefined if none must. */
function findWaits(figures: readonly Figure[], cellRise: number): Map<number, number[]> | undefined {
  let highest = -Infinity;
  for (const { z } of figures) highest = Math.max(highest, z);
  // Only floors, and tiles that something is high enough to be on, can make an exception.
  let tiles: number[] | undefined;
  let reachUp = 0;
  let reachDown = -Infinity;
  for (let index = 0; index < figures.length; index++) {
    const { crest, depth, top, bottom } = figures[index]!;
    if (crest - FOOTING > highest) continue;
    (tiles ??= []).push(index);
    reachUp = Math.max(reachUp, depth - top);
    reachDown = Math.max(reachDown, bottom - depth);
  }
  if (!tiles) return undefined;

  const waits = new Map<number, number[]>();
  const wait = (index: number, later: number): unknown =>
    waits.get(index)?.push(later) ?? waits.set(index, [later]);
  for (let index = 0, next = 0; index < figures.length; index++) {
    const figure = figures[index]!;
    if (tiles[next] === index) next++;
    if (figure.floor) continue;
    for (let at = next - 1; at >= 0 && figure.z < highest; at--) {
      const tile = figures[tiles[at]!]!;
      if (tile.depth + reachDown <= figure.top) break;
      if (touch(tile, figure) && hides(tile, figure)) wait(tiles[at]!, index);
    }
    for (let at = next; at < tiles.length; at++) {
      const tile = figures[tiles[at]!]!;
      if (tile.depth - reachUp >= figure.bottom) break;
      if (touch(tile, figure) && rides(figure, tile, cellRise)) wait(index, tiles[at]!);
    }
  }
  return waits.size > 0 ? waits : undefined;
}

function pullAhead(figures: readonly Figure[], waits: ReadonlyMap<number, readonly number[]>): Figure[] {
  const ordered: Figure[] = [];
  const taken = new Uint8Array(figures.length);
  let turn = 0;

  /** Draws a figure, after those that it has jumped and must still cover. Nothing at `ceiling` or above is pulled. */
  const take = (index: number, ceiling: number): void => {
    const figure = figures[index]!;
    const level = levelOf(figure);
    taken[index] = 1;
    for (let other = turn + 1; other < index; other++) {
      const jumped = figures[other]!;
      if (taken[other] || !touch(jumped, figure) || levelOf(jumped) >= ceiling) continue;
      if (levelOf(jumped) <= level || !(figure.floor || hides(jumped, figure))) take(other, ceiling);
    }
    for (const later of waits.get(index) ?? NONE) if (!taken[later]) take(later, level + 1e-9);
    ordered.push(figure);
  };
  for (; turn < figures.length; turn++) if (!taken[turn]) take(turn, Infinity);
  return ordered;
}

const NONE: readonly number[] = [];
