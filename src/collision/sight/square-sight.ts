import { lowestBit } from "../../core/lowest-bit.ts";
import { type VisibleCells } from "./visible-cells.ts";
import type { WallBits } from "./wall-bits.ts";

/** The largest radius, in cells. */
export const MOST_RADIUS = 1000;

/** Far less than the gap between two slopes, and far more than their rounding errors. */
const TIE = 1e-9;

/** By depth: 1 over the distance to that row's near edge. */
const PER_EDGE = Float64Array.from({ length: MOST_RADIUS + 2 }, (_, depth) => 1 / (depth - 0.5));

/** The beams that are still to be followed: for each, its depth and its two slopes. */
const waiting = [0.5];

/**
 * Shadowcasting among whole square cells, a run of cells at a time.
 *
 * A beam is the rays between two slopes, in columns to a row. It goes up or down from the viewer, row by row. Each run of
 * open cells that it enters lets a narrower beam through, and in that run the cells whose centres it holds are seen. Walls
 * that it touches are seen, if only by a corner, which shows the corners of a room. A beam with no width ends, so there is
 * no seeing between two walls that meet at a corner.
 */
export function castAmongSquares(
  bits: WallBits,
  col: number,
  row: number,
  radius: number,
  into: VisibleCells,
): void {
  const { walls, shift } = bits;
  const { words, stride } = into;
  const mask = (1 << shift) - 1;
  const rowMask = (32 << shift) - 1;
  const reach = Math.floor(radius) | 0;
  const widths = widthsOf(radius);
  const own = into.indexOf(row) - into.left;
  const west = wallBefore(walls, (row & rowMask) << shift, mask, col - 1, col - reach);
  const east = cellAfter(walls, (row & rowMask) << shift, mask, col + 1, col + reach, 0);
  add(words, own, Math.max(west, col - reach), Math.min(east, col + reach));

  for (let way = -1; way <= 1; way += 2) {
    let depth = 1;
    // Until there is a wall, every row is seen whole.
    for (const end = east - west > 2 * reach + 1 ? reach : 0; depth <= end; depth++) {
      const width = widths[depth]!;
      const from = ((row + way * depth) & rowMask) << shift;
      if (cellAfter(walls, from, mask, col - width, col + width, 0) <= col + width) break;
      add(words, own + way * depth * stride, col - width, col + width);
    }
    let deepest = depth - 1;
    let low = 2 * (west - col) + 1;
    let high = 2 * (east - col) - 1;
    for (let count = 0; ;) {
      // Whether `nextLow` and `nextHigh` hold a beam for the next row. If this one splits, the rest wait.
      let goesOn = false;
      let nextLow = 0.5;
      let nextHigh = 0.5;
      if (depth <= reach) {
        if (depth > deepest) deepest = depth;
        const width = widths[depth]!;
        const min = col - width;
        const max = col + width;
        const near = depth - 0.5;
        const from = ((row + way * depth) & rowMask) << shift;
        const to = own + way * depth * stride;
        // The cells that it touches as it enters the row.
        const first = Math.max(min, col - floor(0.5 - low * near));
        const last = Math.min(max, col + floor(high * near + 0.5));
        for (let at = first; at <= last;) {
          // The run of open cells will be from `start` to just before `at`.
          let start: number;
          if (walls[from + ((at >> 5) & mask)]! & (1 << at)) {
            start = cellAfter(walls, from, mask, at, last, -1);
            add(words, to, at, start - 1);
            if (start > last) break;
            at = start;
          } else start = wallBefore(walls, from, mask, at, min) + 1;
          at = cellAfter(walls, from, mask, at, max, 0);

          const left = start - col - 0.5;
          const right = at - col - 0.5;
          let inLow = start > first ? left * PER_EDGE[depth]! : low;
          let inHigh = at <= last ? right * PER_EDGE[depth]! : high;
          if (inHigh - inLow < TIE) continue;
          add(
            words,
            to,
            Math.max(start, col - floor(-inLow * depth)),
            Math.min(at - 1, col + floor(inHigh * depth)),
          );
          const outLow = left * PER_EDGE[depth + 1]!;
          const outHigh = right * PER_EDGE[depth + 1]!;
          if (inLow < outLow + TIE) {
            inLow = outLow;
            if (start > min) words[to + ((start - 1) >> 5)]! |= 1 << (start - 1);
          }
          if (inHigh > outHigh - TIE) {
            inHigh = outHigh;
            if (at <= max) words[to + (at >> 5)]! |= 1 << at;
          }
          if (inHigh - inLow < TIE) continue;
          if (goesOn) {
            waiting[count++] = depth + 1;
            waiting[count++] = nextLow;
            waiting[count++] = nextHigh;
          }
          goesOn = true;
          nextLow = inLow;
          nextHigh = inHigh;
        }
      }
      if (goesOn) {
        depth++;
        low = nextLow;
        high = nextHigh;
      } else if (count > 0) {
        high = waiting[--count]!;
        low = waiting[--count]!;
        depth = waiting[--count]! | 0;
      } else break;
    }
    if (way < 0) into.firstRow = row - deepest;
    else into.lastRow = row + deepest;
  }
}

/** `Math.floor` for a number of columns, which takes one that is a rounding error short of whole as whole. */
function floor(cols: number): number {
  return (((cols + 8388608.000001) | 0) - 8388608) | 0;
}

let lastRadius = -1;
let lastWidths = new Int32Array(0);

/** For each row from the middle of a disc, how many columns it reaches to each side. */
function widthsOf(radius: number): Int32Array {
  if (radius === lastRadius) return lastWidths;
  if (lastWidths.length <= radius) lastWidths = new Int32Array(Math.floor(radius) + 1);
  for (let depth = 0; depth <= radius; depth++)
    lastWidths[depth] = Math.sqrt(radius * radius + 1e-9 - depth * depth);
  lastRadius = radius;
  return lastWidths;
}

/** The first wall from `col` to `max`, or with a `flip` of -1 the first open cell; or else `max + 1`. */
function cellAfter(
  walls: Int32Array,
  from: number,
  mask: number,
  col: number,
  max: number,
  flip: number,
): number {
  let word = col >> 5;
  let bits = (walls[from + (word & mask)]! ^ flip) & (-1 << col);
  while (bits === 0) {
    if (++word > max >> 5) return max + 1;
    bits = walls[from + (word & mask)]! ^ flip;
  }
  return Math.min(max + 1, (word << 5) + lowestBit(bits));
}

/** The first wall from `col` back to `min`, or else `min - 1`. */
function wallBefore(walls: Int32Array, from: number, mask: number, col: number, min: number): number {
  let word = col >> 5;
  let bits = walls[from + (word & mask)]! & (-1 >>> ~col);
  while (bits === 0) {
    if (--word < min >> 5) return min - 1;
    bits = walls[from + (word & mask)]!;
  }
  return Math.max(min - 1, (word << 5) + 31 - Math.clz32(bits));
}

/** Sets the bits of a row's columns from `first` to `last`, if there are any. */
function add(words: Int32Array, to: number, first: number, last: number): void {
  if (first > last) return;
  let bits = -1 << first;
  for (let word = first >> 5; word < last >> 5; word++, bits = -1) words[to + word]! |= bits;
  words[to + (last >> 5)]! |= bits & (-1 >>> ~last);
}
