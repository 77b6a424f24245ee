// Where all that is opaque fills square cells, beams are cast through runs of these bits. Elsewhere each cell's line is
// tested against the shapes in its direction. Both ways give the same cells.

import { type Box, TOUCH } from "../convex.ts";
import { Finder } from "../finder.ts";
import { OPAQUE } from "../part.ts";
import type { Solids } from "../solids.ts";

// What is known of a block, as bits.
const READ = 1;
/** Something opaque in it is not made of whole cells. */
export const SHAPED = 2;
/** Some of its cells are on no map. */
export const GAPPED = 4;

/** It grows to at most 2 to this power blocks on a side, which hold the largest radius. */
const MOST_SHIFT = 7;

/**
 * Which cells of a square grid are opaque at one height, as bits, in blocks of 32x32 that are read when they are first
 * needed. The table wraps round, so a cell is found with no search, and its size is bounded on an infinite map.
 */
export class WallBits {
  /** The table is 2 to this power blocks on a side. */
  shift = 0;
  /** A cell's word is at `rowStart(row) + ((col >> 5) & (2 ** shift - 1))`. */
  walls = new Int32Array(32);
  /** Laid out in the same way: the cells that are on a map. */
  present = new Int32Array(32);
  /** For each place in the table: its block's x, y and state. */
  #tags = new Int32Array(3);
  readonly #finder: Finder;

  /** With a `level` of undefined, every layer counts. */
  constructor(solids: Solids, level: number | undefined) {
    this.#finder = Object.assign(new Finder(solids), { low: level ?? -Infinity, high: level ?? Infinity });
  }

  rowStart(row: number): number {
    return (row & ((32 << this.shift) - 1)) << this.shift;
  }

  /** Reads the blocks within some cells of one, and returns their states together. */
  cover(col: number, row: number, reach: number): number {
    let states = 0;
    for (let y = (row - reach) >> 5; y <= (row + reach) >> 5; y++) {
      for (let x = (col - reach) >> 5; x <= (col + reach) >> 5; x++) {
        const tags = this.#tags;
        const at = this.#tagOf(x, y);
        if (tags[at + 2] === 0 || tags[at] !== x || tags[at + 1] !== y) {
          if (tags[at + 2] !== 0 && this.shift < MOST_SHIFT) {
            this.#grow();
            return this.cover(col, row, reach);
          }
          tags.set([x, y, this.#read(x, y)], at);
        }
        states |= tags[at + 2]!;
      }
    }
    return states;
  }

  /** Has the blocks that a box meets read again. */
  forget({ left, top, right, bottom }: Box): void {
    const { stepX, stepY } = this.#finder.solids.cells;
    const side = 1 << this.shift;
    const [firstX, lastX] = [Math.floor(left / stepX / 32), Math.floor(right / stepX / 32)];
    const [firstY, lastY] = [Math.floor(top / stepY / 32), Math.floor(bottom / stepY / 32)];
    for (let down = 0; down < side && down <= lastY - firstY; down++)
      for (let across = 0; across < side && across <= lastX - firstX; across++)
        this.#tags[this.#tagOf(firstX + across, firstY + down) + 2] = 0;
  }

  #tagOf(x: number, y: number): number {
    const mask = (1 << this.shift) - 1;
    return 3 * (((y & mask) << this.shift) | (x & mask));
  }

  #grow(): void {
    const blocks = 4 ** ++this.shift;
    this.walls = new Int32Array(32 * blocks);
    this.present = new Int32Array(32 * blocks);
    this.#tags = new Int32Array(3 * blocks);
  }

  #read(x: number, y: number): number {
    const finder = this.#finder;
    const { solids } = finder;
    const { stepX, stepY } = solids.cells;
    const word = x & ((1 << this.shift) - 1);
    let state = READ;
    for (let row = 32 * y; row < 32 * y + 32; row++) {
      let bits = 0;
      for (let bit = 0; bit < 32; bit++) if (solids.hasCell(32 * x + bit, row)) bits |= 1 << bit;
      if (bits !== -1) state |= GAPPED;
      this.present[this.rowStart(row) + word] = bits;
      this.walls[this.rowStart(row) + word] = 0;
    }

    const [width, height] = [32 * stepX, 32 * stepY];
    finder.left = x * width + TOUCH;
    finder.top = y * height + TOUCH;
    finder.right = (x + 1) * width - TOUCH;
    finder.bottom = (y + 1) * height - TOUCH;
    for (let index = finder.find(OPAQUE) - 1; index >= 0; index--) {
      const { box, part } = finder.pieces[index]!;
      const left = lineAt(box.left - x * width, stepX);
      const right = lineAt(box.right - x * width, stepX);
      const top = lineAt(box.top - y * height, stepY);
      const bottom = lineAt(box.bottom - y * height, stepY);
      if (!part.shape.isBox || !(left < right && top < bottom)) return state | SHAPED;
      for (let row = top; row < bottom; row++)
        this.walls[this.rowStart(32 * y + row) + word]! |= (-1 << left) & (-1 >>> (32 - right));
    }
    return state;
  }
}

/** Which line of a block's grid, from 0 to 32, is so many pixels into it; or NaN between two. */
function lineAt(pixels: number, step: number): number {
  const lines = Math.max(0, Math.min(32, pixels / step));
  return Math.abs(lines - Math.round(lines)) * step < TOUCH ? Math.round(lines) : NaN;
}
