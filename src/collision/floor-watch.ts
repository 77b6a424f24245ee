import { CHUNK_CELLS } from "../core/chunk-pool.ts";
import type { Chunk, ChunkStore } from "../core/chunk-store.ts";
import { EditLog } from "../core/edit-log.ts";

/** Knows whether a layer has a tile of plain floor, at a cost that follows its edits and not its size. */
export class FloorWatch {
  readonly #chunks: ChunkStore;
  readonly #isPlain: (gid: number) => boolean;
  #revision = -1;
  /** A chunk that had such a tile at that revision. */
  #witness: Chunk | undefined;
  /** When the layer last had none: its revision, and the mark of its log. Only chunks edited since can have one. */
  #bare: { revision: number; mark: number } | undefined;

  constructor(chunks: ChunkStore, isPlain: (gid: number) => boolean) {
    this.#chunks = chunks;
    this.#isPlain = isPlain;
  }

  get found(): boolean {
    const chunks = this.#chunks;
    if (chunks.revision !== this.#revision) {
      this.#revision = chunks.revision;
      const old = this.#witness;
      if (old && chunks.at(old.x, old.y) === old && this.#holds(old)) return true;
      this.#witness = this.#search();
      if (!this.#witness)
        this.#bare = { revision: chunks.revision, mark: (chunks.log ??= new EditLog()).mark() };
    }
    return this.#witness !== undefined;
  }

  #search(): Chunk | undefined {
    const chunks = this.#chunks;
    const bare = this.#bare;
    const edited = bare && chunks.log?.since(bare.mark)?.map(({ col, row }) => chunks.at(col >> 4, row >> 4));
    for (const chunk of edited ? new Set(edited) : chunks.all())
      if (chunk && chunk.revision > (bare?.revision ?? -1) && this.#holds(chunk)) return chunk;
    return undefined;
  }

  #holds({ cells, offset }: Chunk): boolean {
    for (let index = 0, last = 0; index < CHUNK_CELLS; index++) {
      const gid = cells[offset + index]!;
      if (gid !== 0 && gid !== last && this.#isPlain((last = gid))) return true;
    }
    return false;
  }
}
