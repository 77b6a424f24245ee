import { CHUNK_CELLS, type Slab } from "../../core/chunk-pool.ts";
import { chunkRegion, type ChunkStore, gridKey } from "../../core/chunk-store.ts";

const EMPTY = new Uint16Array(CHUNK_CELLS);

/** The chunks of one layer as they were before an open step first touched them. */
export class ChunkCopies {
  readonly #store: ChunkStore;
  readonly #copies = new Map<number, { x: number; y: number; cells: Slab }>();

  constructor(store: ChunkStore) {
    this.#store = store;
  }

  /** Copies a chunk, unless it has been. */
  keep(x: number, y: number): void {
    const key = gridKey(x, y);
    if (this.#copies.has(key)) return;
    const chunk = this.#store.at(x, y);
    this.#copies.set(key, {
      x,
      y,
      cells: chunk?.cells.slice(chunk.offset, chunk.offset + CHUNK_CELLS) ?? EMPTY,
    });
  }

  /** Boils the copies down to the cells that differ now, and gives what puts those back; nothing if none does. */
  toRevert(): (() => void) | undefined {
    // For each chunk: x, y and a count of runs; and for each run its first cell and length in one number, and its gid.
    const patch: number[] = [];
    for (const { x, y, cells: old } of this.#copies.values()) {
      const { cells = EMPTY, offset = 0 } = this.#store.at(x, y) ?? {};
      const head = patch.push(x, y, 0) - 1;
      for (let index = 0; index < CHUNK_CELLS; index++) {
        const gid = old[index]!;
        if (cells[offset + index] === gid) continue;
        const first = index;
        while (old[index + 1] === gid && cells[offset + index + 1] !== gid) index++;
        patch.push((first << 8) | (index - first), gid);
        patch[head]!++;
      }
      if (patch[head] === 0) patch.length -= 3;
    }
    return patch.length > 0 ? applyPatch.bind(undefined, this.#store, Int32Array.from(patch)) : undefined;
  }
}

function applyPatch(store: ChunkStore, patch: Int32Array): void {
  const gids = new Uint32Array(CHUNK_CELLS);
  for (let at = 0; at < patch.length;) {
    const region = chunkRegion({ x: patch[at++]!, y: patch[at++]! });
    store.read(region, gids.fill(0));
    for (let runs = patch[at++]!; runs > 0; runs--) {
      const run = patch[at++]!;
      gids.fill(patch[at++]!, run >> 8, (run >> 8) + (run & 255) + 1);
    }
    store.write(region, gids, 0, region.width);
  }
}
