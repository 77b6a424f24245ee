import { CHUNK_CELLS, CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { ChunkStore } from "../../core/chunk-store.ts";
import type { Region } from "../../core/geometry.ts";

/** Some cells of a chunk: a number for each row, whose lowest bit is the first column. */
export type CellMask = Uint16Array;

/** The cells of a chunk that hold a gid. */
export function cellsHolding(store: ChunkStore, x: number, y: number, gid: number): CellMask {
  const rows = new Uint16Array(CHUNK_SIZE);
  const chunk = store.at(x, y);
  if (!chunk) return rows.fill(gid === 0 ? 0xffff : 0);
  const { cells, offset } = chunk;
  for (let index = 0; index < CHUNK_CELLS; index++)
    if (cells[offset + index] === gid) rows[index >> 4]! |= 1 << (index & 15);
  return rows;
}

/** Takes what lies outside an area out of the mask of a chunk, and returns the mask. */
export function clipMask(
  mask: CellMask,
  x: number,
  y: number,
  { col, row, width, height }: Region,
): CellMask {
  const before = (edge: number): number =>
    (1 << Math.min(Math.max(edge - x * CHUNK_SIZE, 0), CHUNK_SIZE)) - 1;
  const columns = before(col + width) & ~before(col);
  for (let index = 0; index < CHUNK_SIZE; index++) {
    const at = y * CHUNK_SIZE + index;
    mask[index]! &= at >= row && at < row + height ? columns : 0;
  }
  return mask;
}
