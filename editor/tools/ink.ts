// The library paints a tile or a stamp within a rectangle. This adds selections of any shape, and random tiles.

import type { TileLayer } from "tilewright";
import { type Paint, type PaintOptions, Stamp } from "tilewright/edit";
import type { LayerSpace } from "../stage/layer-space.ts";
import { type CellSet, holds } from "../state/cell-set.ts";
import { scratchLayer } from "../state/scratch.ts";
import { RandomTiles } from "./random-tiles.ts";
import type { Pointer } from "./tool.ts";

/** What a tool paints with. */
export type Ink = Paint | RandomTiles;

/** Paints a figure, which `draw` makes with the library, on those of its cells that are selected, or on all if none is. */
export function paintWithin(
  layer: TileLayer,
  selection: CellSet | undefined,
  ink: Ink,
  draw: (on: TileLayer, paint: Paint, options: PaintOptions) => void,
): void {
  const { bounds } = layer.map!;
  const options = { within: selection?.bounds ?? bounds };
  if (!(ink instanceof RandomTiles) && (!selection || selection.isRectangle))
    return draw(layer, ink, options);
  // These come first, since either may add a tileset to the map.
  const [paint, gidAt] = ink instanceof Stamp ? [ink.in(layer)] : [1, chooserOf(layer, ink)];
  if (ink instanceof RandomTiles && !gidAt) return;
  const figure = scratchLayer(layer.map!);
  draw(figure, paint, options);
  figure.forEach((gid, col, row) => {
    if (holds(bounds, col, row) && (!selection || selection.has(col, row)))
      layer.set(col, row, gidAt ? gidAt(col, row) : gid);
  });
}

/** Paints some cells. As in the library's fills, a stamp repeats from cell 0, 0, and its empty cells leave what is there. */
export function paintCells(layer: TileLayer, cells: CellSet | undefined, ink: Ink): void {
  const gidAt = chooserOf(layer, ink);
  if (!gidAt) return;
  cells?.forEach((col, row) => {
    const gid = gidAt(col, row);
    if (gid !== 0 || ink === 0) layer.set(col, row, gid);
  });
}

/** Says that a screen position is where nothing can be painted, if it is. */
export function whyOutside(space: LayerSpace, pointer: Pointer): string | undefined {
  const { col, row } = space.cellAt(pointer);
  if (!holds(space.map.bounds, col, row)) return "That is outside the map.";
  return space.session.selection.peek()?.has(col, row) === false
    ? "That is outside the selection, and paint keeps within it. Escape clears the selection."
    : undefined;
}

function chooserOf(layer: TileLayer, ink: Ink): ((col: number, row: number) => number) | undefined {
  if (typeof ink === "number") return () => ink;
  if (ink instanceof RandomTiles) return ink.chooserFor(layer.map!);
  const stamp = ink.in(layer);
  const wrap = (index: number, length: number): number => ((index % length) + length) % length;
  return (col, row) => stamp.get(wrap(col, stamp.width), wrap(row, stamp.height));
}
