/** The most squares that a saved fog, or one revealed by hand, may have: 2^26 cells, in about 30 MB. */
export const MOST_SQUARES = 2 ** 16;

// Where each set of 32 words starts in a square's bits. A word is a row, with the leftmost cell in its lowest bit.
export const SEEN = 0;
export const VISIBLE = 32;
/** What is about to be visible. It is clear between updates. */
export const NEXT = 64;

/** 32x32 cells of fog, from cell `32 * x, 32 * y`. */
export interface Square {
  readonly x: number;
  readonly y: number;
  readonly bits: Int32Array;
}

/** The squares in which something has been seen. */
export class Squares {
  size = 0;
  /** By y and then x, since one key for both would be too large for a small integer, and so be garbage. */
  readonly #rows = new Map<number, Map<number, Square>>();
  #lastX = 0;
  #lastY = 0;
  #last: Square | undefined = undefined;

  at(x: number, y: number): Square | undefined {
    if (x !== this.#lastX || y !== this.#lastY) {
      this.#lastX = x;
      this.#lastY = y;
      this.#last = this.#rows.get(y)?.get(x);
    }
    return this.#last;
  }

  /** The square at a place, which is added if there is none. */
  make(x: number, y: number): Square {
    const known = this.at(x, y);
    if (known) return known;
    const square = { x, y, bits: new Int32Array(96) };
    this.#rows.set(y, (this.#rows.get(y) ?? new Map<number, Square>()).set(x, square));
    this.size++;
    return (this.#last = square);
  }

  /** All of them, in reading order. */
  list(): Square[] {
    return [...this.#rows.values()]
      .flatMap((row) => [...row.values()])
      .toSorted((a, b) => a.y - b.y || a.x - b.x);
  }

  /** Whether the same cells have been seen in both. */
  equals(other: Squares): boolean {
    return (
      this.size === other.size &&
      this.list().every(({ x, y, bits }) =>
        other
          .at(x, y)
          ?.bits.subarray(SEEN, SEEN + 32)
          .every((word, row) => word === bits[SEEN + row]),
      )
    );
  }
}
