// Between the chunks of a layer and the lists of cells in a patch.

import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import { intersectRegions, type Region, uniteRegions } from "../../core/geometry.ts";
import type { CellArea, CellToken, TileName } from "./patch.ts";

/** The most cells in one area, which bounds the memory that reading it takes. */
export const MOST_AREA_CELLS = 2 ** 20;
/** In a list that has been unpacked: a cell to leave alone. */
export const UNTOUCHED = -1;

/** One side of an area: for each cell an index of `names`, whose first is the empty cell, or {@link UNTOUCHED}. */
export interface CellList {
  readonly cells: Int32Array;
  readonly names: readonly TileName[];
}

/** The changed cells of a layer, as numbers that stand for tiles. 0 stands for the empty cell. */
export interface CellChanges {
  /** For each chunk that has any: the smallest region that holds them. */
  readonly regions: Region[];
  /** Visits the changed cells in one of those. */
  each(region: Region, visit: (col: number, row: number, before: number, after: number) => void): void;
  nameOf(side: 0 | 1, tile: number): TileName;
}

/** The smallest region that holds the cells of a chunk, given by index, that have changed. Undefined if none has. */
export function changedRegion(
  x: number,
  y: number,
  isChanged: (index: number) => boolean,
): Region | undefined {
  let [columns, rows] = [0, 0];
  for (let index = 0; index < CHUNK_SIZE ** 2; index++) {
    if (!isChanged(index)) continue;
    columns |= 1 << (index & 15);
    rows |= 1 << (index >> 4);
  }
  if (rows === 0) return undefined;
  const [left, top] = [columns, rows].map((bits) => 31 - Math.clz32(bits & -bits));
  const [width, height] = [32 - Math.clz32(columns) - left!, 32 - Math.clz32(rows) - top!];
  return { col: x * CHUNK_SIZE + left!, row: y * CHUNK_SIZE + top!, width, height };
}

/** Packs changed cells into areas, each of which is mostly made of chunks that have changed. */
export function packAreas(changes: CellChanges, regions = changes.regions): CellArea[] {
  const box = regions.reduce<Region | undefined>(uniteRegions, undefined);
  if (!box) return [];
  const held = regions.reduce((sum, { width, height }) => sum + width * height, 0);
  if (box.width * box.height <= Math.min(4 * held, MOST_AREA_CELLS)) return [packArea(changes, regions, box)];
  const span = (start: number, length: number): number => ((start + length - 1) >> 4) - (start >> 4);
  const [axis, length] =
    span(box.col, box.width) > span(box.row, box.height)
      ? (["col", box.width] as const)
      : (["row", box.height] as const);
  const middle = (box[axis] >> 4) + (span(box[axis], length) >> 1);
  return [true, false].flatMap((isFirst) =>
    packAreas(
      changes,
      regions.filter((region) => region[axis] >> 4 <= middle === isFirst),
    ),
  );
}

function packArea(changes: CellChanges, regions: readonly Region[], box: Region): CellArea {
  const [before, after] = [0, 1].map(() => new Float64Array(box.width * box.height).fill(UNTOUCHED));
  for (const region of regions)
    changes.each(region, (col, row, old, tile) => {
      const index = (row - box.row) * box.width + col - box.col;
      before![index] = old;
      after![index] = tile;
    });
  // One list is enough to say which cells are left alone, so the other holds what packs best.
  for (let index = 0, last = 0; index < after!.length; index++)
    last = after![index] === UNTOUCHED ? (after![index] = last) : after![index]!;
  const pack = (tiles: Float64Array, side: 0 | 1): CellToken[] =>
    packList(tiles, box.width, (tile) => changes.nameOf(side, tile));
  return { ...box, tokens: [pack(before!, 0), pack(after!, 1)] };
}

const SHORTEST_COPY = 4;

/** Copies from the cell before, the row above, or the last place where the same four tiles came, whichever goes furthest. */
function packList(tiles: Float64Array, width: number, nameOf: (tile: number) => TileName): CellToken[] {
  const tokens: CellToken[] = [];
  const numbers = new Map<number, number | null>([
    [0, 0],
    [UNTOUCHED, null],
  ]);
  const seen = new Int32Array(Math.min(4096, tiles.length));
  const matching = (at: number, distance: number): number => {
    let end = at;
    if (distance > 0 && distance <= at)
      while (end < tiles.length && tiles[end] === tiles[end - distance]) end++;
    return end - at;
  };
  for (let at = 0; at < tiles.length;) {
    let hash = 0;
    for (let index = at; index < at + SHORTEST_COPY && index < tiles.length; index++)
      hash = Math.imul(hash ^ tiles[index]!, 0x9e3779b1) >>> 8;
    const earlier = at - seen[hash % seen.length]!;
    seen[hash % seen.length] = at;
    const [run, above, echo] = [matching(at, 1), matching(at, width), matching(at, earlier)];
    const count = Math.max(run, above, echo);
    if (count >= SHORTEST_COPY) {
      tokens.push([count === run ? 1 : count === above ? width : earlier, count]);
      at += count;
      continue;
    }
    const tile = tiles[at++]!;
    const known = numbers.get(tile);
    if (known === undefined) numbers.set(tile, numbers.size - 1);
    tokens.push(known === undefined ? nameOf(tile) : known);
  }
  return tokens;
}

/** Unpacks one side of an area that has been checked. */
export function unpackList({ width, height, tokens }: CellArea, side: 0 | 1): CellList {
  const cells = new Int32Array(width * height);
  const names: TileName[] = [0];
  let at = 0;
  for (const token of tokens[side]) {
    if (typeof token === "string") cells[at++] = names.push(token) - 1;
    else if (typeof token === "number" || token === null) cells[at++] = token ?? UNTOUCHED;
    else for (const end = at + token[1]; at < end; at++) cells[at] = cells[at - token[0]]!;
  }
  return { cells, names };
}

/** Whether all of a region lies in some bounds, or there are none. */
export function liesWithin(region: Region, bounds: Region | undefined): boolean {
  const { width, height } = bounds ? intersectRegions(region, bounds) : region;
  return width === region.width && height === region.height;
}
