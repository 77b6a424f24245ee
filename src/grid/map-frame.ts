import { type Rect, type Region, uniteRegions } from "../core/geometry.ts";
import type { Layer } from "../core/layer.ts";
import { totalOffset } from "../core/layer-lineage.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { multiply, identity, transformPoint } from "./affine.ts";
import { gridOf } from "./grid-of.ts";
import { type MapView, viewOf } from "./map-view.ts";
import { boxThrough } from "./rect.ts";

/**
 * The rectangle of a map's picture, in its own pixels, as Tiled frames it: its cells, grown to hold image layers
 * and the offsets of tile layers, hidden ones too. On an isometric map it also holds raised and sunken layers.
 * Objects and oversized tiles may reach outside it. The map's own position and scale play no part.
 */
export function mapFrame(map: TileMap): Rect {
  return frameIn(map, viewOf(checkMap(map)));
}

/** The same rectangle for any view of a map, in that view's pixels. */
export function frameIn(map: TileMap, view: MapView): Rect {
  const layers = map.allLayers();
  const cells = boxOfCells(map, map.bounds ?? usedCells(layers), view);
  let [left, top, right, bottom] = [cells.x, cells.y, cells.x + cells.width, cells.y + cells.height];
  const margin = { left: 0, top: 0, right: 0, bottom: 0 };

  for (const layer of layers) {
    const offset = layer.type === "object" ? { x: 0, y: 0 } : totalOffset(layer);
    const lifted = view.lift * layer.elevation;
    if (layer.type === "tile" || layer.type === "object") {
      const { x, y } = transformPoint({ ...view.fromPicture, e: 0, f: -lifted }, offset.x, offset.y);
      margin.left = Math.max(margin.left, Math.ceil(-x));
      margin.top = Math.max(margin.top, Math.ceil(-y));
      margin.right = Math.max(margin.right, Math.ceil(x));
      margin.bottom = Math.max(margin.bottom, Math.ceil(y));
    } else if (layer.type === "image") {
      const { width = 0, height = 0 } = layer.image ?? {};
      const box = boxThrough(view.fromPicture, { ...offset, width, height });
      if (!layer.repeatX) {
        left = Math.min(left, Math.floor(box.x));
        right = Math.max(right, Math.ceil(box.x + box.width));
      }
      if (!layer.repeatY) {
        top = Math.min(top, Math.floor(box.y - lifted));
        bottom = Math.max(bottom, Math.ceil(box.y - lifted + box.height));
      }
    }
  }
  const x = left - margin.left;
  const y = top - margin.top;
  return { x, y, width: right + margin.right - x, height: bottom + margin.bottom - y };
}

function boxOfCells(map: TileMap, region: Region, view: MapView): Rect {
  const frame = gridOf(map).frame(region);
  if (!view.crossed) return frame;
  const { cellWidth, cellHeight, orientation } = map;
  if (orientation === "staggered" || orientation === "hexagonal") return boxThrough(view.fromPicture, frame);
  const cellsToView = multiply(view.fromGround, { ...identity(), a: cellWidth, d: cellHeight }, identity());
  return boxThrough(cellsToView, { ...region, x: region.col, y: region.row });
}

export function usedCells(layers: readonly Layer[]): Region {
  let used: Region | undefined;
  for (const layer of layers) {
    const region = layer.type === "tile" && layer.usedRegion();
    if (region) used = uniteRegions(used, region);
  }
  return used ?? { col: 0, row: 0, width: 1, height: 1 };
}
