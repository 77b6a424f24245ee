// Every cell of every loaded map passes through here.

import { CHUNK_CELLS } from "./chunk-pool.ts";
import { ID_MASK } from "./gid.ts";

/** The part of a chunk that is being written, in the low 16 bits of each cell. */
export const staged = new Uint16Array(CHUNK_CELLS);
const stagedPairs = new Int32Array(staged.buffer);

/** A number as wide as the widest staged gid, how many are not empty, and the highest tile id. */
const found = { bits: 0, filled: 0, highest: 0 };

const pairViews = new WeakMap<Uint16Array, Int32Array>();

/** Copies a box of `gids`, whose rows start `stride` apart, to `staged`. The next call overwrites what it returns. */
export function stage(
  gids: ArrayLike<number>,
  start: number,
  stride: number,
  width: number,
  height: number,
): Readonly<typeof found> {
  if (
    gids instanceof Uint16Array &&
    width * height === CHUNK_CELLS &&
    (start | stride | (gids.byteOffset / 2)) % 2 === 0
  ) {
    if (!pairViews.has(gids))
      pairViews.set(gids, new Int32Array(gids.buffer, gids.byteOffset, gids.length >> 1));
    stagePairs(pairViews.get(gids)!, start >> 1, stride >> 1);
  } else {
    stageEach(gids, start, stride, width, height);
  }
  return found;
}

function stageEach(
  gids: ArrayLike<number>,
  start: number,
  stride: number,
  width: number,
  height: number,
): void {
  let bits = 0;
  let filled = 0;
  let highest = 0;
  for (let y = 0, from = start, next = 0; y < height; y++, from += stride) {
    for (let at = from; at < from + width; at++) {
      const gid = gids[at]! | 0;
      staged[next++] = gid;
      bits |= gid;
      // Not a comparison, which the processor would often guess wrongly.
      filled += (gid | -gid) >>> 31;
      if ((gid & ID_MASK) > highest) highest = gid & ID_MASK;
    }
  }
  found.bits = bits;
  found.filled = filled;
  found.highest = highest;
}

/** The same for a whole chunk of 16-bit gids, two at a time. */
function stagePairs(pairs: Int32Array, start: number, stride: number): void {
  let filled = 0;
  let highest = 0;
  for (let next = 0; next < CHUNK_CELLS / 2; next++) {
    const pair = pairs[start + (next >> 3) * stride + (next & 7)]!;
    const low = pair & 0xffff;
    const high = pair >>> 16;
    stagedPairs[next] = pair;
    filled += (-low >>> 31) + (-high >>> 31);
    highest = Math.max(highest, low, high);
  }
  found.bits = found.highest = highest;
  found.filled = filled;
}
