/** Cells along the side of a chunk. */
export const CHUNK_SIZE = 16;
/** Cells in a chunk. */
export const CHUNK_CELLS = CHUNK_SIZE * CHUNK_SIZE;

/** An array that holds the cells of one or more chunks. */
export type Slab = Uint16Array | Uint32Array;

/** A chunk's worth of a slab. */
export interface ChunkCells {
  cells: Slab;
  offset: number;
}

const MAX_SLAB_CHUNKS = 64;

/** Hands out blocks of shared arrays. A typed array for each chunk would cost a third as much again. */
export class ChunkPool {
  readonly #makeSlab: new (length: number) => Slab;
  readonly #free: ChunkCells[] = [];
  #slab: Slab | undefined;
  #used = 0;
  #size = 0;

  constructor(makeSlab: new (length: number) => Slab) {
    this.#makeSlab = makeSlab;
  }

  /** Points a block at zeroed cells. */
  allocate(block: ChunkCells): void {
    const reused = this.#free.pop();
    if (reused) {
      block.cells = reused.cells.fill(0, reused.offset, reused.offset + CHUNK_CELLS);
      block.offset = reused.offset;
      return;
    }
    if (!this.#slab || this.#used === this.#slab.length) {
      // Each slab doubles the pool, so that a small layer stays small.
      this.#slab = new this.#makeSlab(Math.min(this.#size || CHUNK_CELLS, MAX_SLAB_CHUNKS * CHUNK_CELLS));
      this.#size += this.#slab.length;
      this.#used = 0;
    }
    block.cells = this.#slab;
    block.offset = this.#used;
    this.#used += CHUNK_CELLS;
  }

  /** Takes a block's cells back. */
  release({ cells, offset }: ChunkCells): void {
    this.#free.push({ cells, offset });
  }

  /** Lets go of every slab. No block may be in use. */
  reset(): void {
    this.#free.length = 0;
    this.#slab = undefined;
    this.#used = this.#size = 0;
  }
}
