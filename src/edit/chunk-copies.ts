import { CHUNK_CELLS, type Slab } from "../core/chunk-pool.ts";
import { chunkRegion, type ChunkStore, gridKey } from "../core/chunk-store.ts";

const EMPTY = new Uint16Array(CHUNK_CELLS);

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

  /** Boils the copies down to the cells that differ now, and gives what puts those back; nothing if none does. */
  toRevert(): (() => void) | undefined {
    // For each chunk: x, y and a count of runs; and for each run its first cell and length in one number, and its gid.
    const runs: number[] = [];
    for (const { x, y, cells: old } of this.copies.values()) {
      const { cells = EMPTY, offset = 0 } = this.#store.at(x, y) ?? {};
      const head = runs.push(x, y, 0) - 1;
      for (let index = 0; index < CHUNK_CELLS; index++) {
        const gid = old[index]!;
        if (cells[offset + index] === gid) continue;
        const first = index;
        while (old[index + 1] === gid && cells[offset + index + 1] !== gid) index++;
        runs.push((first << 8) | (index - first), gid);
        runs[head]!++;
      }
      if (runs[head] === 0) runs.length -= 3;
    }
    return runs.length > 0 ? writeRuns.bind(undefined, this.#store, Int32Array.from(runs)) : undefined;
  }
}

function writeRuns(store: ChunkStore, runs: Int32Array): void {
  const gids = new Uint32Array(CHUNK_CELLS);
  for (let at = 0; at < runs.length;) {
    const region = chunkRegion({ x: runs[at++]!, y: runs[at++]! });
    store.read(region, gids.fill(0));
    for (let left = runs[at++]!; left > 0; left--) {
      const run = runs[at++]!;
      gids.fill(runs[at++]!, run >> 8, (run >> 8) + (run & 255) + 1);
    }
    store.write(region, gids, 0, region.width);
  }
}
