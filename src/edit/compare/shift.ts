// A file does not say how its map was resized, so the shift is told from what two versions hold.
// A sample of cells votes for candidates, and one is taken only if it clearly beats the rest.

import { CHUNK_CELLS } from "../../core/chunk-pool.ts";
import type { Cell } from "../../core/geometry.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { gridOf } from "../../grid/grid-of.ts";
import { isWithin } from "../copy-cells.ts";
import { axesOf } from "../paint/axes.ts";
import { groundShift } from "../resize.ts";
import { CellView, STILL } from "./cell-view.ts";
import { ShiftVotes } from "./shift-votes.ts";

/** Two versions of a map, with the tile layers and objects that both have. */
export interface Evidence {
  readonly before: TileMap;
  readonly after: TileMap;
  readonly layers: readonly (readonly [CellView, CellView])[];
  readonly objects: ReadonlyMap<MapObject, MapObject>;
}

/** Whether two versions of a map differ in extent. */
export function isResized(a: TileMap, b: TileMap): boolean {
  return a.infinite !== b.infinite || (!a.infinite && (a.width !== b.width || a.height !== b.height));
}

/** Whether a position is another, but for rounding. Tiled writes six digits. */
export function isRounded(written: number, exact: number): boolean {
  return Math.abs(written - exact) < 1e-7 || written === Number(exact.toPrecision(6));
}

/** How many columns and rows all that a map holds has moved by, or undefined if that is not certain. */
export function findShift(evidence: Evidence): Cell | undefined {
  const { before, after, layers } = evidence;
  const resized = isResized(before, after);
  const pins = pinsOf(evidence);
  const isIntact = ([a, b]: readonly [CellView, CellView]): boolean => a.count > 0 && a.equals(b);
  // Whatever moves the whole map leaves nothing where it was.
  if (!resized && (pins.some((pin) => isSameCell(pin, STILL)) || layers.some(isIntact))) return STILL;

  const votes = new ShiftVotes();
  for (const pin of pins) if (pin) votes.add(pin, 1);
  for (const [a, b] of layers.toSorted(([first], [second]) => first.count - second.count)) {
    votes.addLayer(a, b, layers.length);
    if (!resized && votes.isWonBy(STILL)) return STILL;
  }
  const voted = votes.top(resized ? 8 : 3);
  if (!resized && isSameCell(voted[0] ?? STILL, STILL)) return STILL;
  if (voted.length === 0) return undefined;

  const growth = { col: after.width - before.width, row: after.height - before.height };
  const corners = [STILL, growth, { col: growth.col, row: 0 }, { col: 0, row: growth.row }];
  const round = (centre: Cell): Tally =>
    new Tally(evidence, pins, [centre, ...corners, ...voted, ...neighboursOf(centre)]);
  let tally = round(voted[0]!);
  if (!isSameCell(tally.best, voted[0]!)) tally = round(tally.best);
  const { best, shifts } = tally;
  const matches = tally.matches(best);
  const misses = countInFrame(evidence, best) + pins.length - matches;
  const isExact = misses === 0 && matches === tally.total;

  if (!resized) {
    const leads = tally.witnesses.map((witness) => tally.lead(best, STILL, [witness]));
    const { gain, loss } = tally.lead(best, STILL);
    const movers = leads.filter((lead) => lead.gain > 0).length;
    const isLikely = gain > (movers > 1 ? 2 : 4) * loss && (gain > 1 || (isExact && matches > 1));
    if (!isLikely || leads.some((lead) => lead.loss > lead.gain)) return STILL;
    // All of one layer may have been moved by hand.
    if (loss > 0 || gain < 4 || movers < 2) return undefined;
  }
  const beats = (rival: Cell): boolean => {
    const { gain, loss } = tally.lead(best, rival);
    return gain >= (isExact ? 1 : 2) && gain > 3 * loss;
  };
  const keepsShape =
    !axesOf(before).staggered || (before.staggerAxis === "x" ? best.col : best.row) % 2 === 0;
  const isCertain =
    votes.has(best) &&
    matches > Math.min(misses, 32) &&
    shifts.every((rival) => rival === best || beats(rival));
  return isCertain && keepsShape ? best : undefined;
}

/** For some shifts: which of the later version's tiles, objects and data each of them accounts for. */
class Tally {
  readonly shifts: Cell[] = [];
  /** For each layer, and each pin: how many of its things there are for each set of shifts, which has a bit for each. */
  readonly witnesses: Map<number, number>[];
  /** How many things there are. */
  readonly total: number;
  /** The shift that accounts for the most. */
  readonly best: Cell;

  constructor({ layers }: Evidence, pins: readonly (Cell | undefined)[], shifts: readonly Cell[]) {
    for (const shift of shifts) if (this.#bitOf(shift) === 0) this.shifts.push(shift);
    const pinned = new Map<number, number>();
    for (const bit of pins.map((pin) => this.#bitOf(pin))) pinned.set(bit, (pinned.get(bit) ?? 0) + 1);
    this.witnesses = [...layers.map(([a, b]) => this.#countTiles(a, b)), pinned];
    this.total = this.#count(() => true);
    this.best = this.shifts.reduce((best, shift) =>
      this.matches(shift) > this.matches(best) ? shift : best,
    );
  }

  matches(shift: Cell): number {
    const bit = this.#bitOf(shift);
    return this.#count((set) => (set & bit) !== 0);
  }

  /** How many things only one shift accounts for, and how many only its rival. */
  lead(shift: Cell, rival: Cell, witnesses = this.witnesses): { gain: number; loss: number } {
    const [own, other] = [this.#bitOf(shift), this.#bitOf(rival)];
    const only = (bit: number): number =>
      own === other ? 0 : this.#count((set) => (set & (own | other)) === bit, witnesses);
    return { gain: only(own), loss: only(other) };
  }

  #bitOf(shift: Cell | undefined): number {
    const index = this.shifts.findIndex((each) => isSameCell(shift, each));
    return index < 0 ? 0 : 1 << index;
  }

  #count(accept: (set: number) => boolean, witnesses = this.witnesses): number {
    let sum = 0;
    for (const witness of witnesses) for (const [set, count] of witness) if (accept(set)) sum += count;
    return sum;
  }

  #countTiles(before: CellView, after: CellView): Map<number, number> {
    const counts = new Map<number, number>();
    const sets = new Int32Array(CHUNK_CELLS);
    for (const chunk of CellView.chunksOf(after)) {
      const gids = after.read(chunk);
      sets.fill(0);
      this.shifts.forEach((shift, bit) => {
        const old = before.read(chunk, shift);
        for (let index = 0; index < CHUNK_CELLS; index++)
          if (old[index] === gids[index]) sets[index]! |= 1 << bit;
      });
      for (let index = 0; index < CHUNK_CELLS; index++)
        if (gids[index] !== 0) counts.set(sets[index]!, (counts.get(sets[index]!) ?? 0) + 1);
    }
    return counts;
  }
}

/** The shift that each object, and each cell's data that is like no other, points to. Undefined if it is not whole cells. */
function pinsOf({ before, layers, objects }: Evidence): (Cell | undefined)[] {
  const grid = gridOf(before);
  const corners = grid.outline(0, 0);
  const middle = (axis: "x" | "y"): number =>
    corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  const [middleX, middleY] = [middle("x"), middle("y")];
  const pins = Array.from(objects, ([a, b]) => {
    const shift = grid.cellAt(middleX + b.x - a.x, middleY + b.y - a.y);
    const { x, y } = groundShift(before, shift);
    return isRounded(b.x, a.x + x) && isRounded(b.y, a.y + y) ? shift : undefined;
  });
  for (const views of layers) {
    const [old, now] = views.map((view) => {
      const places = new Map<string, Cell | undefined>();
      for (const cell of view.allData()) {
        const key = JSON.stringify(cell.data);
        places.set(key, places.has(key) ? undefined : cell);
      }
      return places;
    });
    for (const [key, from] of old!) {
      const to = now!.get(key);
      if (from && to) pins.push({ col: to.col - from.col, row: to.row - from.row });
    }
  }
  return pins;
}

/** How many of the earlier version's tiles a shift would leave on the map. */
function countInFrame({ after, layers }: Evidence, shift: Cell): number {
  let count = 0;
  for (const [{ layer }] of layers)
    layer!.forEach(
      (_gid, col, row) => (count += Number(isWithin(after.bounds, col + shift.col, row + shift.row))),
    );
  return count;
}

function neighboursOf({ col, row }: Cell): Cell[] {
  return [-1, 1].flatMap((step) => [
    { col: col + step, row },
    { col, row: row + step },
  ]);
}

/** Whether two cells, or shifts, are the same. */
export function isSameCell(a: Cell | undefined, b: Cell): boolean {
  return a?.col === b.col && a.row === b.row;
}
