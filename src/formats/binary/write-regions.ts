// A region is the box round the tiles of a 256x256 square, cut in quarters where that box is mostly empty. It is stored
// by whichever method packs smaller.

import { CHUNK_CELLS, CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { Chunk } from "../../core/chunk-store.ts";
import { intersectRegions, type Region } from "../../core/geometry.ts";
import { ID_MASK } from "../../core/gid.ts";
import { EVERYWHERE, type TileLayer } from "../../core/tile-layer.ts";
import { type MapTileset, ownerOf } from "../../core/tileset-list.ts";
import { ByteWriter } from "./bytes.ts";
import { REGION_SIDE } from "./constants.ts";
import { guessCells, GUESSED, LISTED } from "./guesser.ts";

/** A region whose box is more than this many times its chunks is split, so that reading never walks much that is empty. */
const MOST_SLACK = 16;

/** The regions in which a layer is stored: the boxes round the tiles of each square of a coarse grid, row by row. */
export function regionsOf(layer: TileLayer, area: Region = EVERYWHERE): Region[] {
  const chunks: Chunk[] = [];
  layer.chunks.within(area, (chunk) => chunks.push(chunk));
  return cut(chunks, REGION_SIDE / CHUNK_SIZE)
    .map((region) => intersectRegions(region, area))
    .filter(({ width, height }) => width * height > 0);
}

function cut(chunks: readonly Chunk[], side: number): Region[] {
  const squares = new Map<string, { x: number; y: number; held: Chunk[] }>();
  for (const chunk of chunks) {
    const [x, y] = [Math.floor(chunk.x / side), Math.floor(chunk.y / side)];
    let square = squares.get(`${x},${y}`);
    if (!square) squares.set(`${x},${y}`, (square = { x, y, held: [] }));
    square.held.push(chunk);
  }
  return [...squares.values()]
    .toSorted((a, b) => a.y - b.y || a.x - b.x)
    .flatMap(({ held }) => {
      const box = boxOf(held);
      return box.width * box.height > MOST_SLACK * held.length * CHUNK_CELLS ? cut(held, side / 2) : [box];
    });
}

function boxOf(chunks: readonly Chunk[]): Region {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, cells, offset } of chunks) {
    for (let index = 0; index < CHUNK_CELLS; index++) {
      if (cells[offset + index] === 0) continue;
      const col = x * CHUNK_SIZE + (index & 15);
      const row = y * CHUNK_SIZE + (index >> 4);
      left = Math.min(left, col);
      right = Math.max(right, col);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
    }
  }
  return { col: left, row: top, width: right - left + 1, height: bottom - top + 1 };
}

/** Encodes a region's gids in each of the ways that there are. Which packs smaller depends on how noisy they are. */
export function encodeRegion(
  gids: Uint32Array,
  width: number,
  tilesets: readonly MapTileset[],
): Uint8Array[] {
  const distinct = new Set(gids);
  distinct.delete(0);
  const palette = Uint32Array.from(distinct).toSorted();
  const indices = new Map(Array.from(palette, (gid, index) => [gid, index + 1]));
  const cells = new Int32Array(gids.map((gid) => (gid === 0 ? 0 : indices.get(gid)!)).buffer);
  const head = encodePalette(palette, tilesets);

  const listed = new ByteWriter().raw(head).uint(LISTED);
  const [runs, misses] = [new ByteWriter(), new ByteWriter()];
  let run = 0;
  guessCells(cells, width, palette.length + 1, (guess, at) => {
    const cell = cells[at]!;
    listed.uint(cell);
    if (guess === cell) run++;
    else {
      runs.uint(run);
      misses.uint(cell);
      run = 0;
    }
    return cell;
  });
  runs.uint(run);
  const guessed = new ByteWriter()
    .raw(head)
    .uint(GUESSED)
    .uint(runs.bytes.length)
    .raw(runs.bytes)
    .raw(misses.bytes);
  return [listed.bytes, guessed.bytes];
}

function encodePalette(palette: Uint32Array, tilesets: readonly MapTileset[]): Uint8Array {
  const groups: { owner: MapTileset | undefined; flips: number; ids: number[] }[] = [];
  for (const gid of palette) {
    const [owner, flips] = [ownerOf(tilesets, gid), gid >>> 28];
    const last = groups.at(-1);
    if (!last || last.owner !== owner || last.flips !== flips) groups.push({ owner, flips, ids: [] });
    groups.at(-1)!.ids.push((gid & ID_MASK) - (owner?.firstgid ?? 0));
  }
  const to = new ByteWriter().uint(groups.length);
  for (const { owner, flips, ids } of groups) {
    to.uint(owner ? tilesets.indexOf(owner) + 1 : 0)
      .uint(flips)
      .uint(ids.length);
    ids.forEach((id, index) => to.uint(id - (ids[index - 1] ?? 0)));
  }
  return to.bytes;
}
