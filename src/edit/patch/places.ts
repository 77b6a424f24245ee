// A patch lists the layers and objects that move, each with its index before and after. The rest keep their order.

import type { ItemDelta, Slot } from "./patch.ts";

/** For each parent: the indexes, in order, that moving items have there on one side of a patch. */
export function takenIndexes(items: ReadonlyMap<string, ItemDelta>, side: 0 | 1): Map<string, number[]> {
  const taken = new Map<string, number[]>();
  for (const { place } of items.values()) {
    const slot = place?.[side];
    if (slot && !taken.get(slot[0])?.push(slot[1])) taken.set(slot[0], [slot[1]]);
  }
  for (const indexes of taken.values()) indexes.sort((a, b) => a - b);
  return taken;
}

/** The index that an item which stays has on the other side of a patch. */
export function carrySlot(
  [parent, index]: Slot,
  from: Map<string, number[]>,
  to: Map<string, number[]>,
): Slot {
  const rank = rankOf([parent, index], from);
  const taken = to.get(parent) ?? [];
  return [parent, rank + countWhile(taken.length, (at) => taken[at]! - at <= rank)];
}

/** Takes the places of those items that end up where they would have by staying, and drops items with no change left. */
export function dropStill(items: Map<string, ItemDelta>): void {
  const [from, to] = [takenIndexes(items, 0), takenIndexes(items, 1)];
  const runs = new Map<string, ItemDelta[]>();
  for (const item of items.values()) {
    const [before, after] = item.place ?? [];
    if (!before || before[0] !== after?.[0] || rankOf(before, from) !== rankOf(after, to)) continue;
    if (!runs.get(before[0])?.push(item)) runs.set(before[0], [item]);
  }
  for (const run of runs.values()) {
    run.sort((a, b) => a.place![0]![1] - b.place![0]![1]);
    for (const index of longestRise(run.map(({ place }) => place![1]![1]))) run[index]!.place = undefined;
  }
  for (const [key, { place, values }] of items)
    if (place ? !place[0] && !place[1] : values.size === 0) items.delete(key);
}

/** How many of the items that stay are behind a slot. */
function rankOf([parent, index]: Slot, moving: Map<string, number[]>): number {
  const taken = moving.get(parent) ?? [];
  return Math.max(0, index - countWhile(taken.length, (at) => taken[at]! < index));
}

/** The positions of a longest rising subsequence. */
function longestRise(values: readonly number[]): number[] {
  const ends: number[] = [];
  const previous = values.map((value, index) => {
    const length = countWhile(ends.length, (at) => values[ends[at]!]! < value);
    ends[length] = index;
    return ends[length - 1];
  });
  const found = [];
  for (let index = ends.at(-1); index !== undefined; index = previous[index]) found.push(index);
  return found;
}

/** For how many indexes from 0 a test holds, which never holds again once it has failed. */
function countWhile(length: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
