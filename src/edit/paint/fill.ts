import { CHUNK_CELLS } from "../../core/chunk-pool.ts";
import { chunkRegion, type ChunkStore, gridKey } from "../../core/chunk-store.ts";
import { type Cell, intersectRegions, type Region, uniteRegions } from "../../core/geometry.ts";
import { checkArea, checkGid, type TileLayer } from "../../core/tile-layer.ts";
import { isWithin } from "../copy-cells.ts";
import { axesOf } from "./axes.ts";
import { checkCell, type Paint, paintableArea, Painter, type PaintOptions } from "./painter.ts";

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
  const painter = new Painter(layer, area, paint);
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
  let count = 0;
  while (runs.length > 0) {
    const [last, first, v] = [runs.pop()!, runs.pop()!, runs.pop()!];
    for (let u = first; u <= last; u++) {
      if (!take(u, v)) continue;
      let left = u;
      while (take(left - 1, v)) left--;
      while (take(u + 1, v)) u++;
      count += u - left + 1;
      if (!staggered) painter.cover({ col: left, row: v, width: u - left + 1, height: 1 }, ORIGIN);
      else
        for (let at = left; at <= u; at++)
          painter.cover({ ...axes.toCell(at, v), width: 1, height: 1 }, ORIGIN);
      runs.push(v - 1, left - Number(skew > 0), u + Number(skew < 0));
      runs.push(v + 1, left - Number(skew < 0), u + Number(skew > 0));
    }
  }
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
  const painter = new Painter(layer, area, paint);
  const parts: Region[] = [];
  if (gid !== 0) layer.chunks.within(area, (chunk) => parts.push(intersectRegions(chunkRegion(chunk), area)));
  else for (let row = area.row; row < area.row + area.height; row++) parts.push({ ...area, row, height: 1 });

  let count = 0;
  for (const part of parts) {
    const gids = layer.read(part);
    for (let index = gids.indexOf(gid); index >= 0; index = gids.indexOf(gid, index + 1)) {
      const [first, across] = [index, index % part.width];
      while (index + 1 - first + across < part.width && gids[index + 1] === gid) index++;
      const width = index - first + 1;
      painter.cover(
        { col: part.col + across, row: part.row + (first - across) / part.width, width, height: 1 },
        ORIGIN,
      );
      count += width;
    }
  }
  return count;
}

/** Stamps repeat from here, so that fills that meet line up. */
const ORIGIN = { col: 0, row: 0 };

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
        : (used ?? { ...ORIGIN, width: 0, height: 0 });
  checkArea(ended);
  return ended;
}

/** The cells that held a gid when their chunk was first looked at, and have not been taken since. */
class Unfilled {
  readonly #store: ChunkStore;
  readonly #gid: number;
  readonly #area: Region;
  readonly #masks = new Map<number, Uint8Array>();
  #mask: Uint8Array | undefined;
  #x = 0;
  #y = 0;

  constructor(store: ChunkStore, gid: number, area: Region) {
    this.#store = store;
    this.#gid = gid;
    this.#area = area;
  }

  /** Takes a cell, and returns whether it was there to take. */
  take(col: number, row: number): boolean {
    if (!isWithin(this.#area, col, row)) return false;
    const mask =
      (this.#x === col >> 4 && this.#y === row >> 4 && this.#mask) || this.#enter(col >> 4, row >> 4);
    const index = ((row & 15) << 4) + (col & 15);
    if (mask[index] === 0) return false;
    mask[index] = 0;
    return true;
  }

  #enter(x: number, y: number): Uint8Array {
    let mask = this.#masks.get(gridKey(x, y));
    if (!mask) {
      this.#masks.set(gridKey(x, y), (mask = new Uint8Array(CHUNK_CELLS)));
      const chunk = this.#store.at(x, y);
      if (!chunk) mask.fill(Number(this.#gid === 0));
      else
        for (let index = 0; index < CHUNK_CELLS; index++)
          mask[index] = Number(chunk.cells[chunk.offset + index] === this.#gid);
    }
    this.#x = x;
    this.#y = y;
    return (this.#mask = mask);
  }
}
