import { chunkRegion, type ChunkStore } from "../core/chunk-store.ts";
import { EditLog } from "../core/edit-log.ts";
import type { Cell, Region } from "../core/geometry.ts";

/** Knows whether a layer has a tile of some kind, at a cost that follows its edits and not its size. */
export class FloorWatch {
  readonly #chunks: ChunkStore;
  readonly #matches: (gid: number) => boolean;
  #revision = -1;
  /** A cell that had such a tile at that revision. */
  #witness: Cell | undefined;
  /** The layer's revision when it last had none, and the mark of its log then. Only cells edited since can have one. */
  #bareRevision = -1;
  #bareMark: number | undefined;

  constructor(chunks: ChunkStore, matches: (gid: number) => boolean) {
    this.#chunks = chunks;
    this.#matches = matches;
  }

  get found(): boolean {
    const chunks = this.#chunks;
    const old = this.#witness;
    if (chunks.revision === this.#revision) return old !== undefined;
    this.#revision = chunks.revision;
    const gid = old ? chunks.get(old.col, old.row) : 0;
    if (gid !== 0 && this.#matches(gid)) return true;
    this.#witness = this.#search();
    if (this.#witness) return true;
    this.#bareRevision = chunks.revision;
    this.#bareMark = (chunks.log ??= new EditLog()).mark();
    return false;
  }

  #search(): Cell | undefined {
    const chunks = this.#chunks;
    const edited = this.#bareMark === undefined ? undefined : chunks.log?.since(this.#bareMark);
    for (const region of edited ?? this.#newChunks()) {
      const cell = this.#searchIn(region);
      if (cell) return cell;
    }
    return undefined;
  }

  *#newChunks(): Generator<Region> {
    for (const chunk of this.#chunks.search())
      if (chunk.revision > this.#bareRevision) yield chunkRegion(chunk);
  }

  /** The region lies within one chunk. */
  #searchIn(region: Region): Cell | undefined {
    const chunk = this.#chunks.at(region.col >> 4, region.row >> 4);
    if (!chunk) return undefined;
    for (let row = region.row, last = 0; row < region.row + region.height; row++) {
      for (let col = region.col; col < region.col + region.width; col++) {
        const gid = chunk.cells[chunk.offset + ((row & 15) << 4) + (col & 15)]!;
        if (gid !== 0 && gid !== last && this.#matches((last = gid))) return { col, row };
      }
    }
    return undefined;
  }
}
