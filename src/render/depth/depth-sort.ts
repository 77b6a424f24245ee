import type { Figure } from "./figure.ts";
import { levelOf } from "./relations.ts";

/** What a figure is sorted by: its depth, its level, its layer's position and its own order. */
const KEYS = 4;
/** A bucket with more figures than this is not sorted by insertion. */
const FEW = 12;

// These are reused, to make no garbage.
let keys = new Float64Array(0);
let ranked = new Uint32Array(0);
let ends = new Uint32Array(1);

/**
 * The indices of some figures from back to front, and then from low to high, at the start of a list that the next call
 * reuses. They are dealt into as many buckets as there are figures, so that few need comparing at all.
 */
export function sortByDepth(figures: readonly Figure[]): Uint32Array {
  const count = figures.length;
  if (count > ranked.length) {
    keys = new Float64Array(2 * count * KEYS);
    ranked = new Uint32Array(2 * count);
    ends = new Uint32Array(2 * count + 1);
  }
  let least = Infinity;
  let most = -Infinity;
  for (let index = 0, at = 0; index < count; index++) {
    const figure = figures[index]!;
    const depth = (keys[at++] = figure.depth);
    keys[at++] = levelOf(figure);
    keys[at++] = figure.style.position;
    keys[at++] = figure.order;
    if (depth < least) least = depth;
    if (depth > most) most = depth;
  }
  const scale = (count - 1) / (most - least);
  ends.fill(0, 0, count + 1);
  for (let index = 0; index < count; index++) ends[(((keys[index * KEYS]! - least) * scale) | 0) + 1]!++;
  for (let bucket = 1; bucket < count; bucket++) ends[bucket]! += ends[bucket - 1]!;
  for (let index = 0; index < count; index++)
    ranked[ends[((keys[index * KEYS]! - least) * scale) | 0]!++] = index;
  for (let bucket = 0, start = 0; bucket < count; start = ends[bucket++]!)
    if (ends[bucket]! - start > 1) sortBucket(start, ends[bucket]!);
  return ranked;
}

function sortBucket(start: number, end: number): void {
  if (end - start > FEW) return ranked.set([...ranked.subarray(start, end)].toSorted(compare), start);
  for (let next = start + 1; next < end; next++) {
    const index = ranked[next]!;
    let at = next;
    for (; at > start && compare(ranked[at - 1]!, index) > 0; at--) ranked[at] = ranked[at - 1]!;
    ranked[at] = index;
  }
}

function compare(a: number, b: number): number {
  for (let key = 0; key < KEYS; key++) {
    const first = keys[a * KEYS + key]!;
    const second = keys[b * KEYS + key]!;
    if (first !== second) return first < second ? -1 : 1;
  }
  return 0;
}
