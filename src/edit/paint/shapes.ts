import { type Cell, intersectRegions, type Region } from "../../core/geometry.ts";
import { checkArea, checkRegion, type TileLayer } from "../../core/tile-layer.ts";
import { axesOf, cellsBetween } from "./axes.ts";
import { checkCell, type Paint, paintableArea, CellWriter, type PaintOptions } from "./cell-writer.ts";
import type { Stamp } from "./stamp.ts";

/** How to put a stamp down. */
export interface StampOptions extends PaintOptions {
  /** Whether its empty cells erase. Default: false, so they leave what is there. */
  overwrite?: boolean | undefined;
}

/** How to draw a rectangle or an ellipse. */
export interface ShapeOptions extends PaintOptions {
  /** Whether only its edge is drawn, one cell thick. Default: false. */
  outline?: boolean | undefined;
}

/** Puts a stamp down with its top left at a cell. With {@link Stamp.copy}, that is copy and paste. */
export function drawStamp(layer: TileLayer, at: Cell, stamp: Stamp, options: StampOptions = {}): void {
  checkCell(at);
  new CellWriter(layer, paintableArea("drawStamp", layer, options, "overwrite"), stamp).place(
    at,
    options.overwrite,
  );
}

/** Paints a straight line, both ends included. A stamp is put down at each of its cells. */
export function drawLine(
  layer: TileLayer,
  from: Cell,
  to: Cell,
  paint: Paint,
  options: PaintOptions = {},
): void {
  const area = paintableArea("drawLine", layer, options);
  const length = Math.abs(checkCell(to).col - checkCell(from).col) + Math.abs(to.row - from.row);
  checkArea({ ...from, width: length, height: 64 });
  const writer = new CellWriter(layer, area, paint);
  for (const cell of cellsBetween(axesOf(layer.map), from, to)) writer.place(cell);
}

/** Paints a region. A stamp repeats from its top left. */
export function drawRectangle(
  layer: TileLayer,
  region: Region,
  paint: Paint,
  options: ShapeOptions = {},
): void {
  const writer = painterFor("drawRectangle", layer, region, paint, options);
  const { col, row, width, height } = region;
  if (!options.outline || width <= 2 || height <= 2) return writer.cover(region, region);
  for (const edge of [row, row + height - 1]) writer.cover({ col, row: edge, width, height: 1 }, region);
  for (const edge of [col, col + width - 1]) writer.cover({ col: edge, row, width: 1, height }, region);
}

/** Paints the ellipse that fills a region. A stamp repeats from the region's top left. */
export function drawEllipse(
  layer: TileLayer,
  region: Region,
  paint: Paint,
  options: ShapeOptions = {},
): void {
  const writer = painterFor("drawEllipse", layer, region, paint, options);
  const { col, row, width, height } = region;
  const deepest = Math.floor((width - 1) / 2);
  /** How many cells at each end of a line lie outside it. */
  const inset = (line: number): number => {
    if (line < 0 || line >= height) return width;
    const fromMiddle = Math.abs(2 * line + 1 - height);
    // A little is taken off the radius, or a small circle would be a square.
    const half = (width / 2 - 0.1) * Math.sqrt(Math.max(0, 1 - (fromMiddle / (height - 0.2)) ** 2));
    return fromMiddle <= 1 ? 0 : Math.min(deepest, Math.ceil(width / 2 - half - 0.5));
  };
  const shown = intersectRegions(region, paintableArea("drawEllipse", layer, options, "outline"));
  for (let line = shown.row - row; line < shown.row - row + shown.height; line++) {
    const outer = inset(line);
    const inner = options.outline ? Math.max(outer + 1, inset(line - 1), inset(line + 1)) : width;
    const length = Math.min(inner, width - outer) - outer;
    for (const start of new Set([outer, width - outer - length]))
      writer.cover({ col: col + start, row: row + line, width: length, height: 1 }, region);
  }
}

function painterFor(
  name: string,
  layer: TileLayer,
  region: Region,
  paint: Paint,
  options: ShapeOptions,
): CellWriter {
  const area = paintableArea(name, layer, options, "outline");
  checkArea(intersectRegions(checkRegion(region), area));
  return new CellWriter(layer, area, paint);
}
