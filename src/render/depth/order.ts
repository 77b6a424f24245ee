// Figures are sorted by depth, and floor tiles by their far edges. That alone is right for most of what is on one level.
// But a floor must wait for what is under it or behind it, and whatever is on top of a tile must wait for that tile.
// No single key says both, so the few figures in question are pulled ahead of their turn.
// What a tile covers is read from the outline of its pixels.

import type { Rect } from "../../core/geometry.ts";
import { FOOTING } from "../../grid/footing.ts";
import type { MapView } from "../../grid/map-view.ts";
import type { DrawState } from "../draw-state.ts";
import { Columns, firstAbove } from "./columns.ts";
import { sortByDepth } from "./depth-sort.ts";
import type { Figure } from "./figure.ts";
import { hides, tops, touch } from "./relations.ts";

/** For each figure that must wait for later ones, their indices. */
type Waits = Map<number, Set<number>>;

/** A figure that is pulled ahead drags others with it, but only so far: a row of overlapping tiles may have no end. */
const LONGEST_CHAIN = 64;
const [FREE, WAITING, DRAWN] = [0, 1, 2];

/** The indices of some figures in the order in which to draw them, at the start of a list that the next call may reuse. */
export function orderByDepth(figures: readonly Figure[], { view, visible }: DrawState): ArrayLike<number> {
  const ranked = sortByDepth(figures);
  const highest = highestUpsetter(figures, view);
  if (highest === undefined) return ranked;
  const sorted = figures.map((_, rank) => figures[ranked[rank]!]!);
  const waits = findWaits(sorted, view, visible, highest);
  return waits.size > 0 ? pullAhead(sorted, waits, view, visible).map((rank) => ranked[rank]!) : ranked;
}

/** The height of the highest figure that is not a tile, unless no tile can put any out of turn. */
function highestUpsetter(figures: readonly Figure[], view: MapView): number | undefined {
  let highest = -Infinity;
  let lowest = Infinity;
  for (let index = 0; index < figures.length; index++) {
    const figure = figures[index]!;
    if (figure.tiles) lowest = Math.min(lowest, upsetsFrom(figure, view));
    else if (figure.z > highest) highest = figure.z;
  }
  return highest < lowest ? undefined : highest;
}

/** How high somebody must be for a tile to put anything out of turn. Among squares, one that stands does so only underfoot. */
function upsetsFrom({ floor, crest }: Figure, view: MapView): number {
  return floor || view.diamondReach > 0 ? -Infinity : crest - FOOTING;
}

function findWaits(figures: readonly Figure[], view: MapView, visible: Rect, highest: number): Waits {
  const columns = new Columns(visible);
  let floors = false;
  let reachUp = 0;
  let reachDown = -Infinity;
  for (let index = 0; index < figures.length; index++) {
    const tile = figures[index]!;
    if (!tile.tiles || highest < upsetsFrom(tile, view)) continue;
    columns.add(tile, index);
    floors ||= tile.floor;
    reachUp = Math.max(reachUp, tile.depth - tile.top);
    reachDown = Math.max(reachDown, tile.bottom - tile.depth);
  }

  const waits: Waits = new Map();
  const wait = (index: number, later: number): unknown =>
    waits.get(index)?.add(later) ?? waits.set(index, new Set([later]));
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
        if (touch(tile, figure, view) && hides(tile, figure, view)) wait(strip[at]!, index);
      }
      for (let at = next; at < strip.length; at++) {
        const tile = figures[strip[at]!]!;
        if (tile.depth - reachUp >= figure.bottom) break;
        if ((tile.floor || !figure.tiles) && touch(tile, figure, view) && tops(figure, tile, view))
          wait(index, strip[at]!);
      }
    }
  }
  return waits;
}

function pullAhead(figures: readonly Figure[], waits: Waits, view: MapView, visible: Rect): number[] {
  const ordered: number[] = [];
  const states = new Uint8Array(figures.length);
  /** What last kept each figure from being pulled ahead: at first, itself. While that waits, there is no need to try again. */
  const blockers = figures.map((_, index) => index);
  const columns = new Columns(visible);
  figures.forEach((figure, index) => columns.add(figure, index));
  /** For each strip, the place of its first figure that is not yet drawn. */
  const heads = new Uint32Array(columns.strips.length);

  /** The waiting figure, if any is known, that one can't be drawn before. */
  const blockerOf = (index: number): number | undefined =>
    states[index] === WAITING ? index : states[blockers[index]!] === WAITING ? blockers[index] : undefined;

  /** The earlier figures, not yet drawn, that one must cover; or just the first that is blocked. */
  const coveredBy = (index: number): number[] => {
    const figure = figures[index]!;
    const covered: number[] = [];
    for (let column = columns.at(figure.left), last = columns.at(figure.right); column <= last; column++) {
      const strip = columns.strips[column]!;
      while (states[strip[heads[column]!]!] === DRAWN) heads[column]!++;
      for (let at = heads[column]!, other; (other = strip[at]!) < index; at++) {
        if (states[other] === DRAWN || !touch(figures[other]!, figure, view) || waits.get(other)?.has(index))
          continue;
        if (blockerOf(other) !== undefined) return [other];
        covered.push(other);
      }
    }
    return covered.toSorted(rising);
  };

  /** Draws a figure, after all that must come before it. If that leads round to one that is waiting, it returns that instead. */
  const take = (index: number, chain: number): number | undefined => {
    if (states[index] === DRAWN) return undefined;
    const known = blockerOf(index);
    if (known !== undefined) return known;
    if (chain < LONGEST_CHAIN) {
      states[index] = WAITING;
      if (chain > 0)
        for (const other of coveredBy(index)) {
          const blocker = take(other, chain + 1);
          if (blocker === undefined) continue;
          states[index] = FREE;
          return (blockers[index] = blocker);
        }
      // No order suits a ring. The exception gives way, so that an actor never upsets the map's own picture.
      const later = waits.get(index);
      if (later)
        for (const other of [...later].toSorted(rising))
          if (take(other, chain + 1) !== undefined) later.delete(other);
    }
    states[index] = DRAWN;
    ordered.push(index);
    return undefined;
  };
  for (let turn = 0; turn < figures.length; turn++) take(turn, 0);
  return ordered;
}

function rising(a: number, b: number): number {
  return a - b;
}
