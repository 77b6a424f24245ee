// In a page, a large layer of a .twmap has deferred cells, which are decoded when their square of 256x256 is first
// asked for. That is no edit. `all()` and `size` decode every square, so code that runs in each frame uses `at`,
// `within` and `sizeCeiling`.

import { type ChunkCells, CHUNK_CELLS, CHUNK_SIZE, ChunkPool } from "./chunk-pool.ts";
import type { EditLog } from "./edit-log.ts";
import { type Region, uniteRegions } from "./geometry.ts";
import { ID_MASK } from "./gid.ts";
import { nextRevision } from "./revision.ts";
import { stage, staged } from "./stage-cells.ts";
import type { TileLayer } from "./tile-layer.ts";

/** Columns and rows run from minus this up to, but not including, this. */
export const COORDINATE_LIMIT = 2 ** 29;

/** 16x16 cells, row by row from `cells[offset]`, of which at least one is not empty. */
export interface Chunk extends ChunkCells {
  /** Its position in chunks: a cell's column, shifted right by 4. */
  readonly x: number;
  readonly y: number;
  /** How many of its cells are not empty. */
  count: number;
  revision: number;
}

/** A key for a pair of coordinates within 2^25. Near the origin it is a small integer, which hashes fast. */
export function gridKey(x: number, y: number): number {
  if (x >= -0x4000 && x < 0x4000 && y >= -0x4000 && y < 0x4000) return ((y & 0x7fff) << 15) | (x & 0x7fff);
  return 2 ** 30 + (y + 2 ** 25) * 2 ** 26 + (x + 2 ** 25);
}

const NO_CELLS = new Uint16Array(0);

/** Cells along the side of a square whose deferred cells are all read at once. */
export const SQUARE_SIZE = 256;

/** Cells that have not been read from their file yet. The region lies within one square. */
export interface DeferredCells {
  readonly region: Region;
  /** No tile id among them is above this. */
  readonly idCeiling: number;
  /** Its gids, row by row. */
  read(): ArrayLike<number>;
}

/** The cells of one layer, in sparse chunks of 16 bits a cell, or 32 where a gid needs them. It checks nothing. */
export class ChunkStore {
  /** The revision of the latest edit. */
  revision = nextRevision();
  /** In chunks, with both ends included: a box round every chunk that there has ever been. */
  readonly extent = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  /** No tile id that it has ever held, flips aside, is above this. */
  idCeiling = 0;
  /** The regions that have been edited, each within a chunk, once someone has given it a log to keep. */
  log: EditLog<Region> | undefined;
  readonly #chunks = new Map<number, Chunk>();
  readonly #narrow = new ChunkPool(Uint16Array);
  readonly #wide = new ChunkPool(Uint32Array);
  readonly #layer: TileLayer;
  /** By square. A square that is here has no chunks yet. */
  readonly #deferred = new Map<number, DeferredCells[]>();
  #deferredAt = 0;
  /** Whether deferred cells are being written, which is no edit. */
  #waking = false;

  constructor(layer: TileLayer) {
    this.#layer = layer;
  }

  /** How many chunks there are. */
  get size(): number {
    this.#wakeAll();
    return this.#chunks.size;
  }

  /** There are no more chunks than this. Unlike `size`, it leaves deferred cells unread. */
  get sizeCeiling(): number {
    return this.#chunks.size + this.#deferred.size * (SQUARE_SIZE / CHUNK_SIZE) ** 2;
  }

  /** Every chunk, in no set order. */
  all(): IterableIterator<Chunk> {
    this.#wakeAll();
    return this.#chunks.values();
  }

  /** The same for a search that edits nothing and may end early: deferred cells are read only as it comes to them. */
  *search(): Generator<Chunk> {
    const chunks = this.#chunks.values();
    for (let seen = 0; ; seen++) {
      for (const key of this.#deferred.keys()) if (seen < this.#chunks.size || !this.#wake(key)) break;
      if (seen === this.#chunks.size) return;
      yield chunks.next().value!;
    }
  }

  /** The chunk at a position given in chunks. */
  at(x: number, y: number): Chunk | undefined {
    const chunk = this.#chunks.get(gridKey(x, y));
    return chunk || this.#deferred.size === 0 || !this.#wake(gridKey(x >> 4, y >> 4)) ? chunk : this.at(x, y);
  }

  /** Gives an empty store cells that are read when they are first needed. */
  defer(parts: readonly DeferredCells[]): void {
    for (const part of parts) {
      const { col, row, width, height } = part.region;
      const key = gridKey(col >> 8, row >> 8);
      if (!this.#deferred.get(key)?.push(part)) this.#deferred.set(key, [part]);
      this.idCeiling = Math.max(this.idCeiling, part.idCeiling);
      this.#extend(col >> 4, row >> 4);
      this.#extend((col + width - 1) >> 4, (row + height - 1) >> 4);
    }
    this.revision = this.#deferredAt = nextRevision();
  }

  /** Visits the chunks that overlap a region, at a cost bounded by both its area and their number. */
  within(region: Region, visit: (chunk: Chunk) => void): void {
    // Kept within the limit, beyond which keys collide and counting up may never end.
    const left = Math.floor(Math.max(region.col, -COORDINATE_LIMIT) / CHUNK_SIZE);
    const top = Math.floor(Math.max(region.row, -COORDINATE_LIMIT) / CHUNK_SIZE);
    const right = Math.floor((Math.min(region.col + region.width, COORDINATE_LIMIT) - 1) / CHUNK_SIZE);
    const bottom = Math.floor((Math.min(region.row + region.height, COORDINATE_LIMIT) - 1) / CHUNK_SIZE);
    if (!(left <= right && top <= bottom)) return;
    if ((right - left + 1) * (bottom - top + 1) > this.sizeCeiling) {
      for (const chunk of this.all()) {
        if (chunk.x >= left && chunk.x <= right && chunk.y >= top && chunk.y <= bottom) visit(chunk);
      }
      return;
    }
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const chunk = this.at(x, y);
        if (chunk) visit(chunk);
      }
    }
  }

  get(col: number, row: number): number {
    const chunk = this.at(col >> 4, row >> 4);
    return chunk ? chunk.cells[chunk.offset + ((row & 15) << 4) + (col & 15)]! : 0;
  }

  set(col: number, row: number, gid: number): void {
    const index = ((row & 15) << 4) + (col & 15);
    const found = this.at(col >> 4, row >> 4);
    const old = found ? found.cells[found.offset + index]! : 0;
    if (old === gid) return;
    const chunk = this.#open(found, col >> 4, row >> 4, gid);
    this.idCeiling = Math.max(this.idCeiling, gid & ID_MASK);
    chunk.cells[chunk.offset + index] = gid;
    chunk.count += (gid === 0 ? 0 : 1) - (old === 0 ? 0 : 1);
    this.#edited(chunk, col, row, 1, 1);
  }

  /** Copies a region into `out`, row by row. `out` must start zeroed. */
  read(region: Region, out: Uint32Array): void {
    this.within(region, ({ x, y, cells, offset }) => {
      const left = Math.max(region.col, x << 4);
      const width = Math.min(region.col + region.width, (x + 1) << 4) - left;
      const bottom = Math.min(region.row + region.height, (y + 1) << 4);
      for (let row = Math.max(region.row, y << 4); row < bottom; row++) {
        const from = offset + ((row & 15) << 4) + (left & 15);
        const to = (row - region.row) * region.width + left - region.col;
        for (let i = 0; i < width; i++) out[to + i] = cells[from + i]!;
      }
    });
  }

  /** Fills a region from `gids`, whose rows start `stride` apart from `start`. A stride of 0 repeats one row. */
  write(region: Region, gids: ArrayLike<number>, start: number, stride: number): void {
    const right = region.col + region.width;
    const bottom = region.row + region.height;
    for (let row = region.row; row < bottom; row = (row | 15) + 1) {
      const height = Math.min((row | 15) + 1, bottom) - row;
      for (let col = region.col; col < right; col = (col | 15) + 1) {
        const width = Math.min((col | 15) + 1, right) - col;
        this.#writePart(
          col,
          row,
          width,
          height,
          gids,
          start + (row - region.row) * stride + col - region.col,
          stride,
        );
      }
    }
  }

  #writePart(
    col: number,
    row: number,
    width: number,
    height: number,
    gids: ArrayLike<number>,
    start: number,
    stride: number,
  ): void {
    const found = this.at(col >> 4, row >> 4);
    const { bits, filled, highest } = stage(gids, start, stride, width, height);
    this.idCeiling = Math.max(this.idCeiling, highest);
    const inChunk = ((row & 15) << 4) + (col & 15);
    if (found ? holds(found, inChunk, width, height, gids, start, stride) : bits === 0) return;

    const chunk = this.#open(found, col >> 4, row >> 4, bits >>> 0);
    const { cells } = chunk;
    if (width * height === CHUNK_CELLS && bits >>> 16 === 0) {
      cells.set(staged, chunk.offset);
      chunk.count = 0;
    } else {
      for (let y = 0, from = start; y < height; y++, from += stride) {
        const to = chunk.offset + inChunk + (y << 4);
        for (let x = 0; x < width; x++) {
          if (cells[to + x] !== 0) chunk.count--;
          cells[to + x] = gids[from + x]!;
        }
      }
    }
    chunk.count += filled;
    this.#edited(chunk, col, row, width, height);
  }

  /** Reports that a chunk is about to change. Returns it, made or widened as needed to hold the gid. */
  #open(found: Chunk | undefined, x: number, y: number, gid: number): Chunk {
    if (!this.#waking)
      this.#layer.observers?.report({ type: "cells", thing: this.#layer, x, y, before: found });
    if (!found) {
      const chunk: Chunk = { x, y, cells: NO_CELLS, offset: 0, count: 0, revision: 0 };
      (gid > 0xffff ? this.#wide : this.#narrow).allocate(chunk);
      this.#chunks.set(gridKey(x, y), chunk);
      this.#extend(x, y);
      return chunk;
    }
    if (gid > 0xffff && found.cells instanceof Uint16Array) {
      const old = found.cells.subarray(found.offset, found.offset + CHUNK_CELLS);
      this.#narrow.release(found);
      this.#wide.allocate(found);
      found.cells.set(old, found.offset);
    }
    return found;
  }

  #extend(x: number, y: number): void {
    const { extent } = this;
    extent.left = Math.min(extent.left, x);
    extent.top = Math.min(extent.top, y);
    extent.right = Math.max(extent.right, x);
    extent.bottom = Math.max(extent.bottom, y);
  }

  #wakeAll(): void {
    for (const key of this.#deferred.keys()) this.#wake(key);
  }

  /** Reads a square's deferred cells, and says whether it had any. If that throws, it will again: they never pass for empty. */
  #wake(key: number): boolean {
    const parts = this.#deferred.get(key);
    if (!parts) return false;
    const gids = parts.map((part) => part.read());
    this.#deferred.delete(key);
    this.#waking = true;
    parts.forEach(({ region }, index) => this.write(region, gids[index]!, 0, region.width));
    this.#waking = false;
    return true;
  }

  #edited(chunk: Chunk, col: number, row: number, width: number, height: number): void {
    chunk.revision = this.#waking ? this.#deferredAt : (this.revision = nextRevision());
    if (chunk.count === 0) {
      this.#chunks.delete(gridKey(chunk.x, chunk.y));
      (chunk.cells instanceof Uint16Array ? this.#narrow : this.#wide).release(chunk);
      if (this.#chunks.size === 0) {
        this.#narrow.reset();
        this.#wide.reset();
      }
    }
    if (this.#waking) return;
    const last = this.log?.unread;
    if (last && last.col >> 4 === chunk.x && last.row >> 4 === chunk.y)
      Object.assign(last, uniteRegions(last, { col, row, width, height }));
    else this.log?.add({ col, row, width, height });
  }
}

/** Whether a part of a chunk, from its cell `inChunk`, has these gids already. */
function holds(
  { cells, offset }: Chunk,
  inChunk: number,
  width: number,
  height: number,
  gids: ArrayLike<number>,
  start: number,
  stride: number,
): boolean {
  for (let y = 0; y < height; y++) {
    const [old, next] = [offset + inChunk + (y << 4), start + y * stride];
    for (let x = 0; x < width; x++) if ((cells[old + x]! ^ gids[next + x]!) !== 0) return false;
  }
  return true;
}

/** The cells that a chunk covers. */
export function chunkRegion({ x, y }: { readonly x: number; readonly y: number }): Region {
  return { col: x * CHUNK_SIZE, row: y * CHUNK_SIZE, width: CHUNK_SIZE, height: CHUNK_SIZE };
}
