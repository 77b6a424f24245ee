import { CHUNK_CELLS, type Slab } from "../core/chunk-pool.ts";
import { chunkRegion, type ChunkStore, gridKey } from "../core/chunk-store.ts";

const EMPTY = new Uint16Array(CHUNK_CELLS);
const olds = new Uint32Array(CHUNK_CELLS);
const news = new Uint32Array(CHUNK_CELLS);

/** The chunks of one layer as they were before they were first touched. */
export class ChunkCopies {
  /** By `gridKey`. */
  readonly copies = new Map<number, { x: number; y: number; cells: Slab }>();
  readonly #store: ChunkStore;

  constructor(store: ChunkStore) {
    this.#store = store;
  }

  /** Copies a chunk, unless it has been. */
  keep(x: number, y: number): void {
    const key = gridKey(x, y);
    if (this.copies.has(key)) return;
    const chunk = this.#store.at(x, y);
    this.copies.set(key, {
      x,
      y,
      cells: chunk?.cells.slice(chunk.offset, chunk.offset + CHUNK_CELLS) ?? EMPTY,
    });
  }

  /**
   * Boils the copies down to the cells that differ now, and gives what puts those back; nothing if none does. A cell
   * that has been given another tile by then is left alone.
   */
  toRevert(): (() => void) | undefined {
    // For each chunk: x and y in two halves each, and then its cells before and after, with 0 for those that stay.
    const packed: number[] = [];
    let bits = 0;
    for (const { x, y, cells: old } of this.copies.values()) {
      const { cells = EMPTY, offset = 0 } = this.#store.at(x, y) ?? {};
      let used = 0;
      for (let index = 0; index < CHUNK_CELLS; index++) {
        const stays = old[index] === cells[offset + index];
        used |= olds[index] = stays ? 0 : old[index]!;
        used |= news[index] = stays ? 0 : cells[offset + index]!;
      }
      if (used === 0) continue;
      bits |= used;
      packed.push(x >>> 16, x & 0xffff, y >>> 16, y & 0xffff);
      pack(olds, packed);
      pack(news, packed);
    }
    if (bits === 0) return undefined;
    return putBack.bind(undefined, this.#store, new (bits >>> 16 ? Uint32Array : Uint16Array)(packed));
  }
}

/** Appends a chunk's cells as runs. A count up to 256 is followed by one gid, and 256 more by that many gids. */
function pack(gids: Uint32Array, packed: number[]): void {
  for (let index = 0, head = -1; index < CHUNK_CELLS;) {
    const gid = gids[index]!;
    let count = 1;
    while (index + count < CHUNK_CELLS && gids[index + count] === gid) count++;
    if (count > 2) {
      packed.push(count, gid);
      index += count;
      head = -1;
      continue;
    }
    if (head < 0) head = packed.push(CHUNK_CELLS) - 1;
    packed[head]!++;
    packed.push(gid);
    index++;
  }
}

/** Reads what `pack` wrote, and returns where that ends. */
function unpack(packed: Slab, from: number, gids: Uint32Array): number {
  let at = from;
  for (let index = 0; index < CHUNK_CELLS;) {
    const count = packed[at++]!;
    if (count <= CHUNK_CELLS) gids.fill(packed[at++]!, index, (index += count));
    else for (let left = count - CHUNK_CELLS; left > 0; left--) gids[index++] = packed[at++]!;
  }
  return at;
}

function putBack(store: ChunkStore, packed: Slab): void {
  const gids = new Uint32Array(CHUNK_CELLS);
  for (let at = 0; at < packed.length;) {
    const region = chunkRegion({
      x: (packed[at++]! << 16) | packed[at++]!,
      y: (packed[at++]! << 16) | packed[at++]!,
    });
    at = unpack(packed, unpack(packed, at, olds), news);
    store.read(region, gids.fill(0));
    for (let index = 0; index < CHUNK_CELLS; index++)
      if (gids[index] === news[index]) gids[index] = olds[index]!;
    store.write(region, gids, 0, region.width);
  }
}
