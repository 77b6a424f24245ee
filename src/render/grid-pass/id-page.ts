import { type ChunkCells, CHUNK_CELLS, CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { Chunk } from "../../core/chunk-store.ts";
import type { Cached } from "../cache.ts";
import type { Run } from "../painter.ts";
import { placeKey } from "../place-key.ts";
import { tintsOf } from "../tints/tints-of.ts";
import { type CellAtlas, UNMET } from "./cell-atlas.ts";
import type { GridDevice, IdTexture } from "./grid-device.ts";

/** Chunks along the side of a page. */
export const PAGE_CHUNKS = 8;
/** Cells along the side of a page. */
export const PAGE_CELLS = PAGE_CHUNKS * CHUNK_SIZE;

/** One row of a page's chunks, for four layers of two bytes a cell, on its way to the GPU. */
const staging = new Uint8Array(PAGE_CELLS * CHUNK_SIZE * 8);
/** The same, two layers to a word. */
const stagingPairs = new Int32Array(staging.buffer);
const BLANK: ChunkCells = { cells: new Uint16Array(CHUNK_CELLS), offset: 0 };

/** The pages of one run, by position. */
export type IdPages = Map<number | string, IdPage>;

/** The atlas slots of a square of cells, for a run of layers, as a texture. Only chunks that come into view are sent. */
export class IdPage implements Cached {
  bytes = 1024;
  usedAt = 0;
  /** Undefined until some chunk that is not empty has come into view. */
  ids: IdTexture | undefined;
  /** Its position, in pages. */
  readonly x: number;
  readonly y: number;
  /** The chunks in view, counted from the page's corner; `right` and `bottom` are one past the last. */
  #left = 0;
  #top = 0;
  #right = 0;
  #bottom = 0;
  readonly #device: GridDevice;
  readonly #forget: () => void;
  /** By layer, row and column: the revision of each chunk as the texture holds it, or 0 for none. */
  readonly #revisions: Float64Array;
  #checkedAt = -1;

  private constructor(device: GridDevice, x: number, y: number, layers: number, forget: () => void) {
    this.#device = device;
    this.x = x;
    this.y = y;
    this.#forget = forget;
    this.#revisions = new Float64Array(layers * PAGE_CHUNKS * PAGE_CHUNKS);
  }

  /** Makes a page, which stays among `pages` until the cache drops it. */
  static addTo(pages: IdPages, device: GridDevice, x: number, y: number, layers: number): IdPage {
    const page = new IdPage(device, x, y, layers, () => pages.delete(placeKey(x, y)));
    pages.set(placeKey(x, y), page);
    device.cache.keep(page);
    return page;
  }

  /** Brings the chunks in view up to date. `revision` is that of the run's latest edit. */
  update(
    run: Run,
    atlas: CellAtlas,
    revision: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void {
    const known =
      revision === this.#checkedAt &&
      left >= this.#left &&
      top >= this.#top &&
      right <= this.#right &&
      bottom <= this.#bottom;
    this.#checkedAt = revision;
    this.#left = left;
    this.#top = top;
    this.#right = right;
    this.#bottom = bottom;
    if (known) return;

    for (let first = 0; first < run.length; first += 4) {
      const last = Math.min(run.length, first + 4);
      for (let row = top; row < bottom; row++) {
        let from = right;
        let to = left;
        for (let col = left; col < right; col++) {
          for (let layer = first; layer < last; layer++) {
            const chunk = this.#chunkAt(run, layer, col, row);
            const current = chunk ? (tintsOf(run[layer]!.layer)?.revisionOf(chunk) ?? chunk.revision) : 0;
            const index = (layer * PAGE_CHUNKS + row) * PAGE_CHUNKS + col;
            if (this.#revisions[index] === current) continue;
            this.#revisions[index] = current;
            from = Math.min(from, col);
            to = col + 1;
          }
        }
        if (from < to) this.#send(run, atlas, first, row, from, to);
      }
    }
  }

  dispose(): void {
    this.ids?.delete();
    this.#forget();
  }

  #chunkAt(run: Run, layer: number, col: number, row: number): Chunk | undefined {
    if (layer >= run.length) return undefined;
    return run[layer]!.layer.chunks.at(this.x * PAGE_CHUNKS + col, this.y * PAGE_CHUNKS + row);
  }

  /** Uploads the chunks from column `from` up to `to` of one row, for the four layers that start at `first`. */
  #send(run: Run, atlas: CellAtlas, first: number, row: number, from: number, to: number): void {
    const width = (to - from) * CHUNK_SIZE;
    for (let col = from; col < to; col++) {
      for (let pair = 0; pair < 2; pair++) {
        const low = this.#chunkAt(run, first + 2 * pair, col, row) ?? BLANK;
        const high = this.#chunkAt(run, first + 2 * pair + 1, col, row) ?? BLANK;
        stage(low, high, atlas, (col - from) * CHUNK_SIZE * 2 + pair, width * 2);
      }
      tintsOf(run[0]!.layer)?.pack(
        this.#chunkAt(run, 0, col, row),
        stagingPairs,
        (col - from) * CHUNK_SIZE * 2 + 1,
        width * 2,
      );
    }
    if (!this.ids) {
      const groups = Math.ceil(run.length / 4);
      this.ids = this.#device.grids.createIds(groups);
      this.bytes += PAGE_CELLS * PAGE_CELLS * 8 * groups;
      this.#device.cache.keep(this);
    }
    this.ids.put(staging, from * CHUNK_SIZE, (first / 4) * PAGE_CELLS + row * CHUNK_SIZE, width);
  }
}

// Runs for every cell of every chunk that is edited or comes into view.
function stage(low: ChunkCells, high: ChunkCells, atlas: CellAtlas, start: number, stride: number): void {
  const { known } = atlas;
  const { cells: lows, offset: lowStart } = low;
  const { cells: highs, offset: highStart } = high;
  for (let cell = 0; cell < CHUNK_CELLS; cell++) {
    const lowGid = lows[lowStart + cell]!;
    const highGid = highs[highStart + cell]!;
    let lowSlot = lowGid < known.length ? known[lowGid]! : UNMET;
    let highSlot = highGid < known.length ? known[highGid]! : UNMET;
    if (lowSlot === UNMET) lowSlot = atlas.slotOf(lowGid);
    if (highSlot === UNMET) highSlot = atlas.slotOf(highGid);
    stagingPairs[start + (cell >> 4) * stride + (cell & 15) * 2] = lowSlot | (highSlot << 16);
  }
}
