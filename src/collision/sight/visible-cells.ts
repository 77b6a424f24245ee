import { lowestBit } from "../../core/lowest-bit.ts";
import { type Cell, isCell } from "../../core/geometry.ts";

/** Results are cut from one array of this many words, since making a typed array takes longer than most searches. */
const SLAB = 4096;
let slab = new Int32Array(0);
let used = 0;

/** The cells that `findVisible` found. Loop over it for each `{ col, row }`, row by row. Later edits don't change it. */
export class VisibleCells implements Iterable<Cell> {
  /** @internal A bit for each cell, 32 columns to a word, from the lowest bit up. */
  readonly words: Int32Array;
  /** @internal The index of its first word. */
  readonly start: number;
  /** @internal The column of its first word, divided by 32. */
  readonly left: number;
  /** @internal Its first row. */
  readonly top: number;
  /** @internal Words to a row. */
  readonly stride: number;
  /** @internal No row outside these two holds a cell. */
  firstRow: number;
  /** @internal */
  lastRow: number;

  /** @internal With room for so many columns and rows on each side of a cell. */
  constructor(col: number, row: number, cols: number, rows: number) {
    this.left = (col - cols) >> 5;
    this.stride = ((col + cols) >> 5) - this.left + 1;
    this.firstRow = this.top = row - rows;
    this.lastRow = row + rows;
    const length = this.stride * (2 * rows + 1);
    if (used + length > slab.length) {
      slab = new Int32Array(Math.max(SLAB, length));
      used = 0;
    }
    this.words = slab;
    this.start = used;
    used += length;
  }

  /** How many cells there are. */
  get size(): number {
    let size = 0;
    this.forEach(() => size++);
    return size;
  }

  /** Whether a cell is one of them. */
  has(col: number, row: number): boolean;
  /** The same, for a cell given as `{ col, row }`. */
  has(cell: Cell): boolean;
  has(col: number | Cell, row = NaN): boolean {
    if (isCell(col)) return this.has(col.col, col.row);
    const word = Math.floor(col / 32) - this.left;
    if (!(word >= 0 && word < this.stride && row >= this.firstRow && row <= this.lastRow)) return false;
    return Number.isInteger(row) && (this.words[this.indexOf(row) + word]! & (1 << col)) !== 0;
  }

  /** Calls a function for each cell, and makes no object for it. */
  forEach(visit: (col: number, row: number) => unknown): void {
    const { words, left, stride, lastRow } = this;
    for (let row = this.firstRow, at = this.indexOf(row); row <= lastRow; row++) {
      for (let word = left; word < left + stride; word++) {
        for (let bits = words[at++]!; bits !== 0;) {
          // Adding its lowest bit carries a run of bits away.
          const rest = bits & (bits + (bits & -bits));
          const end = (word << 5) + 32 - Math.clz32(bits ^ rest);
          for (let col = (word << 5) + lowestBit(bits); col < end; col++) visit(col, row);
          bits = rest;
        }
      }
    }
  }

  /** Gives a new `{ col, row }` for each cell. */
  [Symbol.iterator](): Iterator<Cell> {
    const { words, firstRow: row } = this;
    const left = this.left << 5;
    const right = left + (this.stride << 5);
    const walk: Walk = {
      words,
      left,
      right,
      lastRow: this.lastRow,
      at: this.indexOf(row),
      base: left,
      col: left,
      stop: left,
      row,
      next,
    };
    return walk;
  }

  /** @internal The index of a row's first word. */
  indexOf(row: number): number {
    return this.start + (row - this.top) * this.stride;
  }

  /** @internal Adds a cell that it lacks, or takes out one that it has. */
  toggle(col: number, row: number): void {
    this.words[this.indexOf(row) + (col >> 5) - this.left]! ^= 1 << col;
  }
}

/** How far a loop over some cells has got. */
interface Walk extends Iterator<Cell> {
  readonly words: Int32Array;
  /** The first column, and the one after the last. */
  readonly left: number;
  readonly right: number;
  readonly lastRow: number;
  /** The index of the present word, and its first column. */
  at: number;
  base: number;
  /** What is left of the present run of cells is from `col` to just before `stop`. */
  col: number;
  stop: number;
  row: number;
}

/** Not a generator, and with one `return`: so the compiler takes it into the caller's loop, and makes no objects. */
function next(this: Walk): IteratorResult<Cell> {
  let { col } = this;
  let done = false;
  if (col === this.stop) {
    let { at, base, row } = this;
    let bits = col - base < 32 ? this.words[at]! & (-1 << col) : 0;
    while (bits === 0) {
      if ((base += 32) === this.right) {
        base = this.left;
        if (++row > this.lastRow) break;
      }
      bits = this.words[++at]!;
    }
    done = bits === 0;
    if (!done) {
      col = base + lowestBit(bits);
      this.stop = base + 32 - Math.clz32(bits & ~(bits + (bits & -bits)));
      this.at = at;
      this.base = base;
      this.row = row;
    } else col--;
  }
  this.col = (col + 1) | 0;
  return { done, value: { col, row: this.row } };
}
