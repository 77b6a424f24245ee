import { chunkRegion } from "../../core/chunk-store.ts";
import type { Region } from "../../core/geometry.ts";
import type { Json } from "../../core/json.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { atLayer } from "../compare/findings.ts";
import { isWithin } from "../copy-cells.ts";
import { writeData } from "./between.ts";
import { liesWithin, unpackList, UNTOUCHED } from "./cell-areas.ts";
import { type CellArea, sameJson, type ValueChanges } from "./patch.ts";
import type { Patching, TileLookup } from "./patching.ts";
import { copyJson } from "./write-value.ts";

/** A conflict lists no more runs of cells than this. */
const MOST_RUNS = 1000;

const REASONS = {
  changed: "the map has changed there too",
  repeated: "the map has this change already",
  outside: "left out, since the map does not reach there",
  lacking: "left out, since the map lacks the tile",
  cropped: "cut off, since the patch makes the map smaller",
};

/** The cells of one layer that don't fit, gathered by why. */
class Misfits {
  readonly #runs = new Map<keyof typeof REASONS, Region[]>();

  add(reason: keyof typeof REASONS, col: number, row: number): void {
    const runs = this.#runs.get(reason) ?? [];
    const last = runs.at(-1);
    if (last?.row === row && last.col + last.width === col) last.width++;
    else if (runs.length < MOST_RUNS)
      this.#runs.set(reason, (runs.push({ col, row, width: 1, height: 1 }), runs));
  }

  report(patching: Patching, layer: TileLayer, field: "tiles" | "data"): void {
    for (const [reason, cells] of this.#runs)
      patching.report({ ...atLayer(layer), field, cells }, REASONS[reason]);
  }
}

/** Changes the tiles of a layer. */
export function applyAreas(
  patching: Patching,
  layer: TileLayer,
  areas: readonly CellArea[],
  tiles: TileLookup,
): void {
  const { map, overwrites, exact } = patching;
  const misfits = new Misfits();
  for (const area of areas) {
    const { col, row, width } = area;
    const [before, after] = [unpackList(area, 0), unpackList(area, 1)];
    const [olds, news] = [
      before.names.map((name) => tiles.before(name)),
      after.names.map((name) => tiles.after(name)),
    ];
    const isInside = liesWithin(area, map.bounds);
    const gids = new Uint32Array(before.cells.length);
    layer.chunks.read(area, gids);
    for (let at = 0; at < gids.length; at++) {
      if (before.cells[at] === UNTOUCHED || after.cells[at] === UNTOUCHED) continue;
      const gid = news[after.cells[at]!];
      if (gids[at] === gid && (!exact || gid === olds[before.cells[at]!])) continue;
      const x = col + (at % width);
      const y = row + Math.floor(at / width);
      if (gid === undefined) misfits.add("lacking", x, y);
      else if (gids[at] === gid) misfits.add("repeated", x, y);
      else if (gid !== 0 && !isInside && !isWithin(map.bounds, x, y)) misfits.add("outside", x, y);
      else if (gids[at] === olds[before.cells[at]!]) gids[at] = gid;
      else {
        misfits.add("changed", x, y);
        if (overwrites) gids[at] = gid;
      }
    }
    layer.chunks.write(area, gids, 0, width);
  }
  misfits.report(patching, layer, "tiles");
}

/** Changes the data of a layer's cells. */
export function applyData(patching: Patching, layer: TileLayer, cells: ValueChanges): void {
  const misfits = new Misfits();
  for (const [cell, pair] of cells) {
    // An empty list stands for data that JSON can't hold.
    const [before, after] = pair.map((side) => (sameJson(side, []) ? null : side));
    const [col, row] = cell.split(",").map(Number) as [number, number];
    const data = layer.getData(col, row);
    const own = writeData(data);
    const takesOpaque = before !== pair[0] && data !== undefined && !own;
    if (sameJson(own, after) && !takesOpaque) {
      if (patching.exact) misfits.add("repeated", col, row);
      continue;
    }
    const isOutside = after !== null && !isWithin(patching.map.bounds, col, row);
    const fits = !isOutside && sameJson(own, before);
    if (!fits) misfits.add(isOutside ? "outside" : "changed", col, row);
    if (fits || (patching.overwrites && !isOutside))
      layer.putData(col, row, after ? copyJson((after as Json[])[0]) : undefined);
  }
  misfits.report(patching, layer, "data");
}

/** Empties what a layer has outside its map. That is reported if it was part of the map until the patch shrank that. */
export function crop(patching: Patching, layer: TileLayer, wasInside: boolean): void {
  const bounds = patching.map.bounds!;
  const [tiles, data] = [new Misfits(), new Misfits()];
  for (const chunk of Array.from(layer.chunks.all(), chunkRegion)) {
    if (liesWithin(chunk, bounds)) continue;
    for (let row = chunk.row; row < chunk.row + chunk.height; row++) {
      for (let col = chunk.col; col < chunk.col + chunk.width; col++) {
        if (isWithin(bounds, col, row) || layer.get(col, row) === 0) continue;
        tiles.add("cropped", col, row);
        layer.chunks.set(col, row, 0);
      }
    }
  }
  for (const { col, row } of layer.allData()) {
    if (isWithin(bounds, col, row)) continue;
    data.add("cropped", col, row);
    layer.putData(col, row, undefined);
  }
  if (!wasInside) return;
  tiles.report(patching, layer, "tiles");
  data.report(patching, layer, "data");
}
