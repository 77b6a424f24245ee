import { type Cell, type Region, TilewrightError } from "tilewright";

/** A square of 16x16 cells: a number for each row, whose lowest bit is the first column. */
interface Block {
  readonly x: number;
  readonly y: number;
  readonly rows: Uint16Array;
}

type Blocks = Map<string, Block>;

/** How new cells change a selection. */
export type SelectionMode = "replace" | "add" | "subtract" | "intersect";

/** Visits a stretch of cells in one row. */
export type RunVisitor = (col: number, row: number, length: number) => void;

const MOST_CELLS = 8192 * 8192;

/** Any cells, one or more. It never changes. A rectangle costs nothing, and other shapes a bit for each cell. */
export class CellSet {
  /** The smallest region that holds them. */
  readonly bounds: Region;
  readonly size: number;
  readonly #blocks: Blocks | undefined;
  #last: Block | undefined;

  private constructor(bounds: Region, size: number, blocks?: Blocks) {
    this.bounds = bounds;
    this.size = size;
    this.#blocks = size === bounds.width * bounds.height ? undefined : blocks;
  }

  /** The cells of a region, if it has any. */
  static of(region: Region | undefined): CellSet | undefined {
    if (!region || region.width * region.height === 0) return undefined;
    const { col, row, width, height } = region;
    return new CellSet({ col, row, width, height }, width * height);
  }

  /** The cells that a function adds, if it adds any. */
  static gather(
    fill: (add: (col: number, row: number, length?: number) => void) => void,
  ): CellSet | undefined {
    const blocks: Blocks = new Map();
    let block: Block | undefined;
    fill((first, row, length = 1) => {
      for (let col = first; col < first + length; col = (col | 15) + 1) {
        const [x, y] = [col >> 4, row >> 4];
        if (block?.x !== x || block.y !== y) {
          block = blocks.get(`${x},${y}`) ?? { x, y, rows: new Uint16Array(16) };
          blocks.set(`${x},${y}`, block);
        }
        block.rows[row & 15]! |= ((1 << Math.min(16, first + length - col)) - 1) << (col & 15);
      }
    });
    return CellSet.#from(blocks);
  }

  /** What a selection becomes when other cells are chosen. */
  static combine(
    old: CellSet | undefined,
    chosen: CellSet | undefined,
    mode: SelectionMode,
  ): CellSet | undefined {
    if (mode === "replace") return chosen;
    if (!old || !chosen) return mode === "add" ? (old ?? chosen) : mode === "subtract" ? old : undefined;
    const [first, second] = [old.#asBlocks(), chosen.#asBlocks()];
    const blocks: Blocks = new Map(mode === "intersect" ? [] : first);
    for (const [key, block] of second) {
      const own = first.get(key)?.rows;
      const rows = block.rows.map((bits, row) => {
        const had = own?.[row] ?? 0;
        return mode === "add" ? had | bits : mode === "subtract" ? had & ~bits : had & bits;
      });
      blocks.set(key, { ...block, rows });
    }
    return CellSet.#from(blocks);
  }

  /** Whether it fills its bounds. */
  get isRectangle(): boolean {
    return this.#blocks === undefined;
  }

  has(col: number, row: number): boolean {
    if (!holds(this.bounds, col, row)) return false;
    if (!this.#blocks) return true;
    const [x, y] = [col >> 4, row >> 4];
    if (this.#last?.x !== x || this.#last.y !== y) this.#last = this.#blocks.get(`${x},${y}`);
    return (((this.#last?.rows[row & 15] ?? 0) >> (col & 15)) & 1) === 1;
  }

  /** Those that lie in a region; with none, all. */
  within(region: Region | undefined): CellSet | undefined {
    const part = region ? overlapOf(this.bounds, region) : this.bounds;
    if (part.width === this.bounds.width && part.height === this.bounds.height) return this;
    if (!this.#blocks) return CellSet.of(part);
    return CellSet.gather((add) =>
      this.forEachRun((col, row, width) => {
        const run = overlapOf({ col, row, width, height: 1 }, part);
        if (run.height > 0) add(run.col, row, run.width);
      }),
    );
  }

  /** Visits its cells by stretches of a row. */
  forEachRun(visit: RunVisitor): void {
    if (!this.#blocks) {
      const { col, row, width, height } = checkSpread(this.bounds);
      for (let down = 0; down < height; down++) visit(col, row + down, width);
    }
    for (const { x, y, rows } of this.#blocks?.values() ?? []) {
      for (let row = 0; row < 16; row++) {
        for (let bits = rows[row]!; bits !== 0;) {
          const start = lowestBit(bits);
          const length = lowestBit(~(bits >> start));
          visit(x * 16 + start, y * 16 + row, length);
          bits &= -1 << (start + length);
        }
      }
    }
  }

  /** Visits each of its cells. */
  forEach(visit: (col: number, row: number) => void): void {
    this.forEachRun((first, row, length) => {
      for (let col = first; col < first + length; col++) visit(col, row);
    });
  }

  #asBlocks(): Blocks {
    if (this.#blocks) return this.#blocks;
    const { col, row, width, height } = checkSpread(this.bounds);
    const blocks: Blocks = new Map();
    for (let y = row >> 4; y * 16 < row + height; y++) {
      for (let x = col >> 4; x * 16 < col + width; x++) {
        const part = overlapOf(this.bounds, { col: x * 16, row: y * 16, width: 16, height: 16 });
        const [bits, top] = [((1 << part.width) - 1) << (part.col & 15), part.row & 15];
        blocks.set(`${x},${y}`, { x, y, rows: new Uint16Array(16).fill(bits, top, top + part.height) });
      }
    }
    return blocks;
  }

  static #from(blocks: Blocks): CellSet | undefined {
    let [size, left, top, right, bottom] = [0, Infinity, Infinity, -Infinity, -Infinity];
    for (const [key, { x, y, rows }] of blocks) {
      if (!rows.some(Boolean)) blocks.delete(key);
      rows.forEach((bits, row) => {
        if (bits === 0) return;
        for (let rest = bits; rest !== 0; rest &= rest - 1) size++;
        left = Math.min(left, x * 16 + lowestBit(bits));
        right = Math.max(right, x * 16 + 32 - Math.clz32(bits));
        top = Math.min(top, y * 16 + row);
        bottom = Math.max(bottom, y * 16 + row + 1);
      });
    }
    const bounds = { col: left, row: top, width: right - left, height: bottom - top };
    return size === 0 ? undefined : new CellSet(bounds, size, blocks);
  }
}

/** Whether a cell lies in a region, or there is none. */
export function holds(region: Region | undefined, col: number, row: number): boolean {
  return (
    !region ||
    (col >= region.col &&
      row >= region.row &&
      col < region.col + region.width &&
      row < region.row + region.height)
  );
}

/** The cells that two regions share. */
export function overlapOf(a: Region, b: Region): Region {
  const [col, row] = [Math.max(a.col, b.col), Math.max(a.row, b.row)];
  const width = Math.max(0, Math.min(a.col + a.width, b.col + b.width) - col);
  return { col, row, width, height: Math.max(0, Math.min(a.row + a.height, b.row + b.height) - row) };
}

/** The region that reaches so many cells beyond a cell or another region, on every side. */
export function around({ col, row, width = 1, height = 1 }: Cell & Partial<Region>, by: number): Region {
  return { col: col - by, row: row - by, width: width + 2 * by, height: height + 2 * by };
}

/** Returns a region, or throws if it is too large to work on cell by cell, as it can be on an infinite map. */
export function checkSpread(region: Region): Region {
  if (region.width * region.height <= MOST_CELLS) return region;
  const size = `${region.width} × ${region.height}`;
  throw new TilewrightError(
    "limit",
    `An area of ${size} cells is too large for that. Select less at a time.`,
  );
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
