// Finding the cells that are like one.

import type { Cell, TileLayer, TileMap } from "tilewright";
import { floodFill } from "tilewright/edit";
import { CellSet, holds } from "../state/cell-set.ts";
import { blankLayer } from "../state/scratch.ts";

/**
 * The cells that hold exactly a gid, among some or in the whole map. Empty ones on an infinite map need `among`.
 * A flipped tile differs from a plain one.
 */
export function cellsLike(layer: TileLayer, gid: number, among: CellSet | undefined): CellSet | undefined {
  const { bounds } = layer.map!;
  return CellSet.gather((add) => {
    if (gid === 0)
      (among ?? CellSet.of(bounds))?.forEach((col, row) => layer.get(col, row) === 0 && add(col, row));
    else
      layer.forEach((each, col, row) => {
        if (each === gid && holds(bounds, col, row) && (!among || among.has(col, row))) add(col, row);
      });
  });
}

/** Those of some cells that are joined by their sides to one of them, on a map's grid. */
export function joinedTo(map: TileMap, cells: CellSet | undefined, start: Cell): CellSet | undefined {
  if (!cells?.has(start.col, start.row)) return undefined;
  const sheet = blankLayer(map);
  cells.forEachRun((col, row, width) => sheet.fill(1, { col, row, width, height: 1 }));
  floodFill(sheet, start, 2);
  return CellSet.gather((add) => sheet.forEach((gid, col, row) => gid === 2 && add(col, row)));
}
