import type { Chunk, ChunkStore } from "../core/chunk-store.ts";

/** It remembers a square of chunks that is at most 2 to this power on a side. */
const MOST_BITS = 5;

/** Reads single cells of a layer. It remembers the chunks that it has met, since looking one up costs more than all the rest. */
export class CellReader {
  readonly #chunks: ChunkStore;
  #bits = 0;
  #met: (Chunk | undefined)[] = [undefined];

  constructor(chunks: ChunkStore) {
    this.#chunks = chunks;
  }

  /** A cell's gid with its flips moved to the low bits, which makes it a small integer that is never boxed. */
  keyAt(col: number, row: number): number {
    const x = col >> 4;
    const y = row >> 4;
    const mask = (1 << this.#bits) - 1;
    let chunk = this.#met[((y & mask) << this.#bits) | (x & mask)];
    // A chunk that empties leaves its store for good.
    if (chunk === undefined || chunk.x !== x || chunk.y !== y || chunk.count === 0) chunk = this.#meet(x, y);
    if (chunk === undefined) return 0;
    const gid = chunk.cells[chunk.offset + ((row & 15) << 4) + (col & 15)]!;
    return (gid << 4) | (gid >>> 28);
  }

  #meet(x: number, y: number): Chunk | undefined {
    const { left, top, right, bottom } = this.#chunks.extent;
    const chunk = x < left || x > right || y < top || y > bottom ? undefined : this.#chunks.at(x, y);
    if (!chunk) return undefined;
    const bits = Math.min(MOST_BITS, 32 - Math.clz32(Math.max(right - left, bottom - top)));
    if (bits > this.#bits) {
      this.#bits = bits;
      this.#met = Array.from({ length: 4 ** bits });
    }
    const mask = (1 << bits) - 1;
    return (this.#met[((y & mask) << bits) | (x & mask)] = chunk);
  }
}
