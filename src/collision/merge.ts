import { type Box, Convex, cornersOfBox } from "./convex.ts";

/** Cells along the side of a block: one bit each in a word. */
export const BLOCK_CELLS = 32;

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * Covers the set bits of some rows with rectangles, in columns and rows. Each starts at the first bit not yet covered,
 * and is the one that covers the most new bits. With `overlap` they may cover bits again, which takes fewer.
 */
export function coverBits(given: Int32Array, overlap: boolean): Box[] {
  const left = given.slice();
  const rows = overlap ? given : left;
  const boxes: Box[] = [];
  for (let top = 0; top < rows.length; top++) {
    while (left[top] !== 0) {
      const col = 31 - Math.clz32(left[top]! & -left[top]!);
      let best = { left: 0, top, right: 0, bottom: 0, mask: 0, gain: 0 };
      for (let row = top, common = -1; row < rows.length && (rows[row]! >>> col) & 1; row++) {
        common &= rows[row]!;
        const first = col + 1 - Math.clz32(~(common << (31 - col)));
        const gap = ~(common >>> col);
        const end = gap === 0 ? 32 : col + 31 - Math.clz32(gap & -gap);
        const mask = (-1 << first) & (-1 >>> (32 - end));
        let gain = 0;
        for (let at = top; at <= row; at++) gain += bitCount(left[at]! & mask);
        if (gain > best.gain) best = { left: first, top, right: end, bottom: row + 1, mask, gain };
      }
      for (let row = top; row < best.bottom; row++) left[row]! &= ~best.mask;
      boxes.push({ left: best.left, top, right: best.right, bottom: best.bottom });
    }
  }
  return boxes;
}

/** Joins boxes that share a whole side: side by side if `across`, and then one above another if `down`. */
export function joinBoxes(boxes: readonly Box[], across: boolean, down: boolean): Convex[] {
  const inRows = across ? joinAlong(boxes, "left", "right", "top", "bottom") : boxes;
  return (down ? joinAlong(inRows, "top", "bottom", "left", "right") : inRows).map(
    (box) => new Convex(cornersOfBox(box)),
  );
}

function joinAlong(
  boxes: readonly Box[],
  start: keyof Box,
  end: keyof Box,
  low: keyof Box,
  high: keyof Box,
): Box[] {
  const joined: Box[] = [];
  for (const box of boxes.toSorted((a, b) => a[low] - b[low] || a[high] - b[high] || a[start] - b[start])) {
    const last = joined.at(-1);
    if (last && last[low] === box[low] && last[high] === box[high] && last[end] >= box[start] - 1e-9)
      last[end] = Math.max(last[end], box[end]);
    else joined.push({ ...box });
  }
  return joined;
}
