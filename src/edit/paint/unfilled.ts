import { lowestBit } from "../../core/lowest-bit.ts";
import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import { type ChunkStore, gridKey } from "../../core/chunk-store.ts";
import type { Cell, Region } from "../../core/geometry.ts";
import { type CellMask, cellsHolding, clipMask } from "./cell-mask.ts";

/** The cells that hold a gid, and which of them a fill has reached. */
export class Unfilled {
  /** Those that have been looked at. */
  readonly chunks = new Map<number, { x: number; y: number; open: CellMask; taken: CellMask }>();
  readonly #store: ChunkStore;
  readonly #gid: number;
  readonly #area: Region;
  #last = { x: NaN, y: NaN, open: new Uint16Array(0) as CellMask, taken: new Uint16Array(0) as CellMask };

  constructor(store: ChunkStore, gid: number, area: Region) {
    this.#store = store;
    this.#gid = gid;
    this.#area = area;
  }

  isOpen({ col, row }: Cell): boolean {
    return (this.#openIn(col, row) & (1 << (col & 15))) !== 0;
  }

  /** Takes a cell, and returns whether it was there to take. */
  take({ col, row }: Cell): boolean {
    const bit = this.#openIn(col, row) & (1 << (col & 15));
    this.#mark(row, bit);
    return bit !== 0;
  }

  /** The first open column of a row from one column on, or one past `last` if there is none up to that. */
  nextOpen(col: number, last: number, row: number): number {
    for (; col <= last; col = (col | 15) + 1) {
      const bits = this.#openIn(col, row) >>> (col & 15);
      if (bits !== 0) return col + lowestBit(bits);
    }
    return col;
  }

  /** Takes cells from one rightwards, and returns the column of the first that was not there to take. */
  takeRight(col: number, row: number): number {
    for (;;) {
      const shift = col & 15;
      const count = lowestBit(~(this.#openIn(col, row) >>> shift));
      this.#mark(row, ((1 << count) - 1) << shift);
      col += count;
      if (shift + count < CHUNK_SIZE) return col;
    }
  }

  /** The same, leftwards. */
  takeLeft(col: number, row: number): number {
    for (;;) {
      const shift = col & 15;
      const count = Math.clz32(~(this.#openIn(col, row) << (31 - shift)));
      this.#mark(row, ((1 << count) - 1) << (shift + 1 - count));
      col -= count;
      if (count <= shift) return col;
    }
  }

  #mark(row: number, bits: number): void {
    this.#last.open[row & 15]! &= ~bits;
    this.#last.taken[row & 15]! |= bits;
  }

  /** Goes to the chunk of a cell, and gives what is open in the cell's row there. */
  #openIn(col: number, row: number): number {
    const x = col >> 4;
    const y = row >> 4;
    if (this.#last.x !== x || this.#last.y !== y) {
      let known = this.chunks.get(gridKey(x, y));
      if (!known) {
        const open = clipMask(cellsHolding(this.#store, x, y, this.#gid), x, y, this.#area);
        this.chunks.set(gridKey(x, y), (known = { x, y, open, taken: new Uint16Array(CHUNK_SIZE) }));
      }
      this.#last = known;
    }
    return this.#last.open[row & 15]!;
  }
}
