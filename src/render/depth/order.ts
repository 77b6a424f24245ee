// Figures are sorted by depth, and floor tiles by their far edges. That alone is right for most of what is on one level.
// But a floor must wait for what is under it or behind it, and whatever is on top of a tile must wait for that tile.
// No single key says both, so the few figures in question are pulled ahead of their turn.

import type { Rect } from "../../core/geometry.ts";
import { FOOTING } from "../../grid/footing.ts";
import type { MapView } from "../../grid/map-view.ts";
import { Columns, firstAbove } from "./columns.ts";
import type { Figure } from "./figure.ts";
import { hides, levelOf, tops, touch } from "./relations.ts";

/** For each figure that must wait for later ones, their indices. */
type Waits = Map<number, number[]>;

/** A figure that is pulled ahead drags others with it, but only so far: a row of overlapping tiles may have no end. */
const LONGEST_CHAIN = 64;

function byDepth(a: Figure, b: Figure): number {
  return (
    a.depth - b.depth || levelOf(a) - levelOf(b) || a.style.position - b.style.position || a.order - b.order
  );
}

/** Puts figures in the order in which to draw them. The list is sorted in place, and may be returned. */
export function orderByDepth(figures: Figure[], view: MapView, visible: Rect): readonly Figure[] {
  figures.sort(byDepth);
  const waits = findWaits(figures, view, visible);
  return waits?.size ? pullAhead(figures, waits, view, visible) : figures;
}

function findWaits(figures: readonly Figure[], view: MapView, visible: Rect): Waits | undefined {
  let highest = -Infinity;
  for (const { z, tiles } of figures) if (!tiles) highest = Math.max(highest, z);
  let columns: Columns | undefined;
  let floors = false;
  let reachUp = 0;
  let reachDown = -Infinity;
  for (let index = 0; index < figures.length; index++) {
    const tile = figures[index]!;
    // Among squares, a standing tile that nobody is high enough to be on makes no exception.
    if (!tile.tiles || !(tile.floor || view.diamondReach > 0 || tile.crest - FOOTING <= highest)) continue;
    (columns ??= new Columns(visible)).add(tile, index);
    floors ||= tile.floor;
    reachUp = Math.max(reachUp, tile.depth - tile.top);
    reachDown = Math.max(reachDown, tile.bottom - tile.depth);
  }
  if (!columns) return undefined;

  const waits: Waits = new Map();
  const wait = (index: number, later: number): unknown =>
    waits.get(index)?.push(later) ?? waits.set(index, [later]);
  for (let index = 0; index < figures.length; index++) {
    const figure = figures[index]!;
    // Standing tiles are in order among themselves.
    if (figure.floor || (figure.tiles && !floors)) continue;
    for (let column = columns.at(figure.left), last = columns.at(figure.right); column <= last; column++) {
      const strip = columns.strips[column]!;
      const next = firstAbove(strip, index);
      for (let at = next - 1; at >= 0; at--) {
        const tile = figures[strip[at]!]!;
        if (tile.depth + reachDown <= figure.top) break;
        if (touch(tile, figure) && hides(tile, figure, view)) wait(strip[at]!, index);
      }
      for (let at = next; at < strip.length; at++) {
        const tile = figures[strip[at]!]!;
        if (tile.depth - reachUp >= figure.bottom) break;
        if ((tile.floor || !figure.tiles) && touch(tile, figure) && tops(figure, tile, view))
          wait(index, strip[at]!);
      }
    }
  }
  return waits;
}

function pullAhead(figures: readonly Figure[], waits: Waits, view: MapView, visible: Rect): Figure[] {
  const ordered: Figure[] = [];
  const taken = new Uint8Array(figures.length);
  const columns = new Columns(visible);
  figures.forEach((figure, index) => columns.add(figure, index));
  /** For each strip, the place of its first figure that is not yet taken. */
  const heads = new Uint32Array(columns.strips.length);

  /** Whether a figure that is pulled ahead must still be drawn over one that it jumps. */
  const covers = (figure: Figure, jumped: Figure): boolean => {
    if (!touch(jumped, figure)) return false;
    if (figure.floor) return levelOf(jumped) <= levelOf(figure);
    return !hides(jumped, figure, view) && !(figure.tiles && !jumped.tiles && tops(jumped, figure, view));
  };

  /** Draws a figure, after those that it must cover. Nothing at `ceiling` or above is pulled with it. */
  const take = (index: number, ceiling: number, chain: number): void => {
    const figure = figures[index]!;
    taken[index] = 1;
    if (chain > 0 && chain < LONGEST_CHAIN) {
      const jumped: number[] = [];
      for (let column = columns.at(figure.left), last = columns.at(figure.right); column <= last; column++) {
        const strip = columns.strips[column]!;
        while (taken[strip[heads[column]!]!]) heads[column]!++;
        for (let at = heads[column]!; strip[at]! < index; at++) {
          const other = figures[strip[at]!]!;
          if (!taken[strip[at]!] && levelOf(other) < ceiling && covers(figure, other))
            jumped.push(strip[at]!);
        }
      }
      for (const other of jumped.toSorted((a, b) => a - b))
        if (!taken[other]) take(other, ceiling, chain + 1);
    }
    const later = chain < LONGEST_CHAIN ? waits.get(index) : undefined;
    if (later)
      for (const other of later.toSorted((a, b) => a - b))
        if (!taken[other]) take(other, levelOf(figure) + 1e-9, chain + 1);
    ordered.push(figure);
  };
  for (let turn = 0; turn < figures.length; turn++) if (!taken[turn]) take(turn, Infinity, 0);
  return ordered;
}
