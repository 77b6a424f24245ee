import { CHUNK_CELLS, CHUNK_SIZE } from "../../core/chunk-pool.ts";
import { chunkRegion, type ChunkStore, gridKey } from "../../core/chunk-store.ts";
import { type Cell, type Region, uniteRegions } from "../../core/geometry.ts";
import { checkArea, checkGid, type TileLayer } from "../../core/tile-layer.ts";
import { isWithin } from "../copy-cells.ts";
import { axesOf } from "./axes.ts";
import { checkCell, type Paint, paintableArea, CellWriter, type PaintOptions } from "./cell-writer.ts";

/**
 * Paints the cells that hold the same gid as one cell and are joined to it by their sides, and returns how many there
 * were. On an infinite map, empty cells are filled as far as `within`, or else as far as the layer's `usedRegion`.
 */
export function floodFill(layer: TileLayer, start: Cell, paint: Paint, options: PaintOptions = {}): number {
  const area = searchedArea(
    "floodFill",
    layer,
    options,
    layer?.get?.(checkCell(start).col, start.row),
    start,
  );
  if (!isWithin(area, start.col, start.row)) return 0;
  const writer = new CellWriter(layer, area, paint);
  const axes = axesOf(layer.map);
  const { staggered, skew } = axes;
  const unfilled = new Unfilled(layer.chunks, layer.get(start.col, start.row), area);
  const take = staggered
    ? (u: number, v: number): boolean => {
        const { col, row } = axes.toCell(u, v);
        return unfilled.take(col, row);
      }
    : (u: number, v: number): boolean => unfilled.take(u, v);

  // Runs to look along, three numbers each: a line, and the first and last cell of it.
  const [startU, startV] = axes.toAxial(start);
  const runs = [startV, startU, startU];
  while (runs.length > 0) {
    const [last, first, v] = [runs.pop()!, runs.pop()!, runs.pop()!];
    for (let u = first; u <= last; u++) {
      if (!take(u, v)) continue;
      let left = u;
      while (take(left - 1, v)) left--;
      while (take(u + 1, v)) u++;
      runs.push(v - 1, left - Number(skew > 0), u + Number(skew < 0));
      runs.push(v + 1, left - Number(skew < 0), u + Number(skew > 0));
    }
  }
  let count = 0;
  for (const { x, y, states } of unfilled.chunks.values())
    count += writer.coverSome(chunkRegion({ x, y }), (index) => states[index] === TAKEN);
  return count;
}

/** Paints every cell that holds exactly this gid, flips included, and returns how many did. */
export function replaceTiles(
  layer: TileLayer,
  gid: number,
  paint: Paint,
  options: PaintOptions = {},
): number {
  checkGid(gid);
  const area = searchedArea("replaceTiles", layer, options, gid, undefined);
  const writer = new CellWriter(layer, area, paint);
  const chunks: Region[] = [];
  if (gid !== 0) layer.chunks.within(area, (chunk) => chunks.push(chunkRegion(chunk)));
  else {
    for (let y = area.row >> 4; y * CHUNK_SIZE < area.row + area.height; y++)
      for (let x = area.col >> 4; x * CHUNK_SIZE < area.col + area.width; x++)
        chunks.push(chunkRegion({ x, y }));
  }
  return chunks.reduce((count, chunk) => count + writer.coverSome(chunk, (_index, each) => each === gid), 0);
}

/** Where to look for a gid. Empty cells have no end on an infinite map, so they are given one. */
function searchedArea(
  name: string,
  layer: TileLayer,
  options: PaintOptions,
  gid: number,
  start: Cell | undefined,
): Region {
  const area = paintableArea(name, layer, options);
  if (gid !== 0) return area;
  const used = layer.usedRegion();
  const ended =
    layer.map?.bounds || options.within
      ? area
      : start
        ? uniteRegions(used, chunkRegion({ x: start.col >> 4, y: start.row >> 4 }))
        : (used ?? { col: 0, row: 0, width: 0, height: 0 });
  checkArea(ended);
  return ended;
}

/** The states of a cell, besides 0 for one that holds another gid. */
const [OPEN, TAKEN] = [1, 2];

/** The cells that hold a gid, and which of them a fill has reached. */
class Unfilled {
  /** Those that have been looked at. */
  readonly chunks = new Map<number, { x: number; y: number; states: Uint8Array }>();
  readonly #store: ChunkStore;
  readonly #gid: number;
  readonly #area: Region;
  #last = { x: NaN, y: NaN, states: new Uint8Array(0) as Uint8Array };

  constructor(store: ChunkStore, gid: number, area: Region) {
    this.#store = store;
    this.#gid = gid;
    this.#area = area;
  }

  /** Takes a cell, and returns whether it was there to take. */
  take(col: number, row: number): boolean {
    if (!isWithin(this.#area, col, row)) return false;
    if (this.#last.x !== col >> 4 || this.#last.y !== row >> 4) this.#enter(col >> 4, row >> 4);
    const index = ((row & 15) << 4) + (col & 15);
    const { states } = this.#last;
    if (states[index] !== OPEN) return false;
    states[index] = TAKEN;
    return true;
  }

  #enter(x: number, y: number): void {
    let known = this.chunks.get(gridKey(x, y));
    if (!known) {
      const states = new Uint8Array(CHUNK_CELLS);
      const chunk = this.#store.at(x, y);
      if (!chunk) states.fill(this.#gid === 0 ? OPEN : 0);
      else
        for (let index = 0; index < CHUNK_CELLS; index++)
          if (chunk.cells[chunk.offset + index] === this.#gid) states[index] = OPEN;
      this.chunks.set(gridKey(x, y), (known = { x, y, states }));
    }
    this.#last = known;
  }
}
