import { CHUNK_CELLS, CHUNK_SIZE } from "../core/chunk-pool.ts";
import { chunkRegion } from "../core/chunk-store.ts";
import { intersectRegions, type Region } from "../core/geometry.ts";
import type { TileLayer } from "../core/tile-layer.ts";

/** The chunks that any of some layers has, row by row. */
export function chunksOfAll(...layers: (TileLayer | undefined)[]): Region[] {
  const found = new Map<string, Region>();
  for (const layer of layers)
    for (const chunk of layer?.chunks.all() ?? []) found.set(`${chunk.x},${chunk.y}`, chunkRegion(chunk));
  return [...found.values()].toSorted((a, b) => a.row - b.row || a.col - b.col);
}

/** The gids of a chunk as another map numbers them. Marks are not tiles, and stay as they are. */
export function readChunk(
  layer: TileLayer | undefined,
  chunk: Region,
  renumber: (gid: number) => number,
): Uint32Array {
  if (!layer) return new Uint32Array(CHUNK_CELLS);
  const gids = layer.read(chunk);
  if (!layer.marks)
    for (let index = 0; index < CHUNK_CELLS; index++)
      if (gids[index] !== 0) gids[index] = renumber(gids[index]!);
  return gids;
}

/** Makes a layer's cells those of another, within some areas if any are given. */
export function copyCells(
  from: TileLayer,
  to: TileLayer,
  renumber: (gid: number) => number,
  ...within: (Region | undefined)[]
): void {
  for (const chunk of chunksOfAll(from, to)) {
    const part = within.reduce<Region>(
      (region, area) => (area ? intersectRegions(region, area) : region),
      chunk,
    );
    if (part.width * part.height > 0)
      to.chunks.write(
        part,
        readChunk(from, chunk, renumber),
        (part.row - chunk.row) * CHUNK_SIZE + part.col - chunk.col,
        CHUNK_SIZE,
      );
  }
}

/** Whether a cell lies in an area, or there is none. */
export function isWithin(area: Region | undefined, col: number, row: number): boolean {
  return (
    !area ||
    (col >= area.col && row >= area.row && col < area.col + area.width && row < area.row + area.height)
  );
}

/** How many of a layer's tiles lie outside an area. */
export function countOutside(layer: TileLayer, area: Region | undefined): number {
  let count = 0;
  if (area) layer.forEach((_gid, col, row) => (count += Number(!isWithin(area, col, row))));
  return count;
}
