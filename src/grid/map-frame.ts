import { type Point, type Rect, type Region, uniteRegions } from "../core/geometry.ts";
import type { Layer } from "../core/layer.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { gridOf } from "./grid-of.ts";

/**
 * The rectangle of a map's picture, in its own pixels, as Tiled frames it: its cells, grown to hold image layers
 * and the offsets of tile layers, hidden ones too. Objects and oversized tiles may reach outside it. The
 * map's own position and scale play no part.
 */
export function mapFrame(map: TileMap): Rect {
  const layers = checkMap(map).allLayers();
  const cells = gridOf(map).frame(map.bounds ?? usedCells(layers));
  let [left, top, right, bottom] = [cells.x, cells.y, cells.x + cells.width, cells.y + cells.height];
  const margin = { left: 0, top: 0, right: 0, bottom: 0 };

  for (const layer of layers) {
    const { x, y } = totalOffset(layer);
    if (layer.type === "tile") {
      margin.left = Math.max(margin.left, Math.ceil(-x));
      margin.top = Math.max(margin.top, Math.ceil(-y));
      margin.right = Math.max(margin.right, Math.ceil(x));
      margin.bottom = Math.max(margin.bottom, Math.ceil(y));
    } else if (layer.type === "image") {
      if (!layer.repeatX) {
        left = Math.min(left, Math.floor(x));
        right = Math.max(right, Math.ceil(x + (layer.image?.width ?? 0)));
      }
      if (!layer.repeatY) {
        top = Math.min(top, Math.floor(y));
        bottom = Math.max(bottom, Math.ceil(y + (layer.image?.height ?? 0)));
      }
    }
  }
  const x = left - margin.left;
  const y = top - margin.top;
  return { x, y, width: right + margin.right - x, height: bottom + margin.bottom - y };
}

function usedCells(layers: readonly Layer[]): Region {
  let used: Region | undefined;
  for (const layer of layers) {
    const region = layer.type === "tile" && layer.usedRegion();
    if (region) used = uniteRegions(used, region);
  }
  return used ?? { col: 0, row: 0, width: 1, height: 1 };
}

function totalOffset(layer: Layer): Point {
  const { parent } = layer;
  const outer = parent && "parent" in parent ? totalOffset(parent) : { x: 0, y: 0 };
  return { x: outer.x + layer.offsetX, y: outer.y + layer.offsetY };
}
