import { badArgument, checkKeys, quote } from "../../core/errors.ts";
import { type Cell, intersectRegions, isCell, type Region } from "../../core/geometry.ts";
import { checkArea, checkRegion, EVERYWHERE, TileLayer } from "../../core/tile-layer.ts";
import { LayerTints } from "./layer-tints.ts";
import { type CellTint, Shade } from "./shade.ts";
import { tintsOf } from "./tints-of.ts";

/** One cell, a region, or any list of cells. */
export type Cells = Readonly<Cell> | Readonly<Region> | Iterable<Readonly<Cell>>;

/**
 * Gives cells a tint and an opacity of their own, in place of those that they had. Both multiply those of the layer.
 * They stay with the cell whatever tile is there, and are no edit: they are not saved, copied or undone.
 * Cells outside a finite map are left out.
 *
 * @example tintCells(ground, findReachable(collision, from, 5), { tint: "#80c0ff" });
 */
export function tintCells(layer: TileLayer, cells: Cells, options: CellTint): void {
  checkLayer("tintCells", layer);
  checkKeys("tintCells", options, ["tint", "opacity"]);
  const { tint, opacity = 1 } = options;
  if (typeof opacity !== "number" || !(opacity >= 0 && opacity <= 1))
    throw badArgument(`A cell's opacity must be a number from 0 to 1, not ${quote(opacity)}.`);
  const shade = new Shade(tint, opacity);
  const regions = regionsOf(cells).map((region) => intersectRegions(region, layer.map?.bounds ?? EVERYWHERE));
  regions.forEach(checkArea);
  const tints = tintsOf(layer) ?? (layer.tints = new LayerTints());
  const plain = tint === undefined && opacity === 1;
  for (const region of regions) {
    if (plain) tints.clear(region);
    else tints.fill(region, shade);
  }
}

/** What {@link tintCells} gave a cell, or undefined if it has nothing. A fraction counts as the cell that it lies in. */
export function tintAt(
  layer: TileLayer,
  col: number,
  row: number,
): { readonly tint: string | undefined; readonly opacity: number } | undefined;
/** The same, for a cell given as `{ col, row }`. */
export function tintAt(
  layer: TileLayer,
  cell: Cell,
): { readonly tint: string | undefined; readonly opacity: number } | undefined;
export function tintAt(
  layer: TileLayer,
  col: number | Cell,
  row = NaN,
): { readonly tint: string | undefined; readonly opacity: number } | undefined {
  if (isCell(col)) return tintAt(layer, col.col, col.row);
  checkLayer("tintAt", layer);
  if (typeof col !== "number" || typeof row !== "number")
    throw badArgument(`tintAt takes a column and a row, not (${quote(col)}, ${quote(row)}).`);
  const inRange = Math.max(Math.abs(col), Math.abs(row)) <= -EVERYWHERE.col;
  return inRange ? tintsOf(layer)?.at(Math.floor(col), Math.floor(row))?.given : undefined;
}

/** Takes the tint and the opacity from some cells of a layer, or from all of them. */
export function clearTints(layer: TileLayer, cells: Cells = EVERYWHERE): void {
  checkLayer("clearTints", layer);
  for (const region of regionsOf(cells)) tintsOf(layer)?.clear(region);
}

function checkLayer(name: string, layer: TileLayer): void {
  if (!(layer instanceof TileLayer))
    throw badArgument(`${name} takes a tile layer, such as map.tileLayer("Ground"), not ${quote(layer)}.`);
}

/** Checks all of the cells first, so that a call that fails has changed nothing. */
export function regionsOf(cells: Cells): Region[] {
  if (typeof cells !== "object" || cells === null)
    throw badArgument(`Cells are { col, row }, a list of those, or a region, not ${quote(cells)}.`);
  if (Symbol.iterator in cells) return Array.from(cells, regionOfCell);
  return ["width" in cells || "height" in cells ? checkRegion(cells as Region) : regionOfCell(cells)];
}

function regionOfCell(cell: Readonly<Cell>): Region {
  if (Number.isInteger(cell?.col) && Number.isInteger(cell.row))
    return { col: cell.col, row: cell.row, width: 1, height: 1 };
  throw badArgument(`A cell has a whole col and row, not (${quote(cell?.col)}, ${quote(cell?.row)}).`);
}
