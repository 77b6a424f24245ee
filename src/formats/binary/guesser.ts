/** The ways in which a region stores its cells: each one in turn, or runs of right guesses and the cells between. */
export const LISTED = 0;
export const GUESSED = 1;

/** By the cells to the left and above: 1 more than the cell that last came after those, or 0. */
const reused = new Int32Array(0x10000);

/**
 * Guesses the cells of a region, row by row, from their neighbours. Plain areas, edges and repeated patterns all
 * become runs of right guesses. Cells are indices into a palette of `kinds` entries, the empty cell included.
 * `settle` is given each guess and returns the true cell, which is put in `cells`.
 */
export function guessCells(
  cells: Int32Array,
  width: number,
  kinds: number,
  settle: (guess: number, at: number) => number,
): void {
  const seen = reused.fill(0, 0, kinds * kinds);
  for (let start = 0; start < cells.length; start += width) {
    let left = 0;
    let corner = 0;
    for (let at = start; at < start + width; at++) {
      const up = start > 0 ? cells[at - width]! : 0;
      const slot = (Math.imul(left, kinds) + up) & 0xffff;
      const isPlain = ((left ^ up) | (up ^ corner)) === 0;
      const guess = isPlain ? left : seen[slot] ? seen[slot] - 1 : up === corner ? left : up;
      cells[at] = left = settle(guess, at);
      seen[slot] = left + 1;
      corner = up;
    }
  }
}
