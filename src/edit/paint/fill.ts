import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import { chunkRegion } from "../../core/chunk-store.ts";
import { type Cell, type Point, type Region, uniteRegions } from "../../core/geometry.ts";
import { checkArea, checkGid, type TileLayer } from "../../core/tile-layer.ts";
import { isWithin } from "../copy-cells.ts";
import { type Axes, axesOf } from "./axes.ts";
import { checkCell, type Paint, paintableArea, CellWriter, type PaintOptions } from "./cell-writer.ts";
import { cellsHolding } from "./cell-mask.ts";
import { Unfilled } from "./unfilled.ts";

/**
 * Paints the cells that hold the same gid as one cell and are joined to it by their sides, and returns how many there
 * were. On an infinite map, empty cells are filled as far as `within`, or else as far as the layer's `usedRegion`. A
 * stamp repeats from cell 0, 0.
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
  const { skew } = axes;
  const unfilled = new Unfilled(layer.chunks, layer.get(start.col, start.row), area);
  const lines = axes.staggered ? slantedLines(unfilled, axes) : unfilled;

  // Runs to look along, three numbers each: a line, and the first and last cell of it.
  const [startU, startV] = axes.toAxial(start);
  const runs = [startV, startU, startU];
  while (runs.length > 0) {
    const [last, first, v] = [runs.pop()!, runs.pop()!, runs.pop()!];
    for (let u = first; (u = lines.nextOpen(u, last, v)) <= last;) {
      const left = lines.takeLeft(u - 1, v) + 1;
      u = lines.takeRight(u, v);
      runs.push(v - 1, left - Number(skew > 0), u - 1 + Number(skew < 0));
      runs.push(v + 1, left - Number(skew < 0), u - 1 + Number(skew > 0));
    }
  }
  let count = 0;
  for (const { x, y, taken } of unfilled.chunks.values()) count += writer.coverSome(x, y, taken);
  return count;
}

/** Where rows are staggered, a line of the axes is no row of a chunk, so it is walked cell by cell. */
function slantedLines(unfilled: Unfilled, axes: Axes): Pick<Unfilled, "nextOpen" | "takeLeft" | "takeRight"> {
  const takeFrom = (u: number, v: number, step: number): number => {
    while (unfilled.take(axes.toCell(u, v))) u += step;
    return u;
  };
  return {
    nextOpen(u, last, v) {
      while (u <= last && !unfilled.isOpen(axes.toCell(u, v))) u++;
      return u;
    },
    takeLeft: (u, v) => takeFrom(u, v, -1),
    takeRight: (u, v) => takeFrom(u, v, 1),
  };
}

/**
 * Paints every cell that holds exactly this gid, flips included, and returns how many did. Stamps, and the empty cells
 * of an infinite map, are treated as by {@link floodFill}.
 */
export function replaceTiles(
  layer: TileLayer,
  gid: number,
  paint: Paint,
  options: PaintOptions = {},
): number {
  checkGid(gid);
  const area = searchedArea("replaceTiles", layer, options, gid, undefined);
  const writer = new CellWriter(layer, area, paint);
  const chunks: Point[] = [];
  if (gid !== 0) layer.chunks.within(area, ({ x, y }) => chunks.push({ x, y }));
  else {
    for (let y = area.row >> 4; y * CHUNK_SIZE < area.row + area.height; y++)
      for (let x = area.col >> 4; x * CHUNK_SIZE < area.col + area.width; x++) chunks.push({ x, y });
  }
  return chunks.reduce(
    (count, { x, y }) => count + writer.coverSome(x, y, cellsHolding(layer.chunks, x, y, gid)),
    0,
  );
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
