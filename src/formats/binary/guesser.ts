/** The ways in which a region stores its cells: each one in turn, or runs of right guesses and the cells between. */
export const LISTED = 0;
export const GUESSED = 1;

const SLOTS = 65536;

/**
 * Guesses the cells of a region, row by row, from their neighbours. Plain areas, edges and repeated patterns all
 * become runs of right guesses. Cells are indices into the region's palette.
 */
export class Guesser {
  readonly #cells: Uint32Array;
  readonly #width: number;
  readonly #kinds: number;
  /** By the cells to the left and above: 1 more than the cell that last came after those, or 0. */
  readonly #seen: Uint32Array;
  #at = 0;
  #col = 0;
  #slot = 0;

  /** `kinds` is the length of the palette, the empty cell included. */
  constructor(cells: Uint32Array, width: number, kinds: number) {
    this.#cells = cells;
    this.#width = width;
    this.#kinds = kinds;
    this.#seen = new Uint32Array(Math.min(SLOTS, kinds * kinds));
  }

  /** The guess for the next cell. */
  guess(): number {
    const cells = this.#cells;
    const above = this.#at - this.#width;
    const left = this.#col > 0 ? cells[this.#at - 1]! : 0;
    const up = above >= 0 ? cells[above]! : 0;
    const corner = above >= 0 && this.#col > 0 ? cells[above - 1]! : 0;
    this.#slot = (Math.imul(left, this.#kinds) + up) & (SLOTS - 1);
    if (left === up && up === corner) return left;
    const seen = this.#seen[this.#slot];
    return seen ? seen - 1 : up === corner ? left : up;
  }

  /** Takes the true value of the cell that has just been guessed, and moves on. */
  settle(cell: number): void {
    this.#cells[this.#at++] = cell;
    this.#seen[this.#slot] = cell + 1;
    if (++this.#col === this.#width) this.#col = 0;
  }
}
