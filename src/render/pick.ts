import type { Cell, Point } from "../core/geometry.ts";
import type { Layer } from "../core/layer.ts";
import { isAmong, totalOffset } from "../core/layer-lineage.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { invert, transformPoint } from "../grid/affine.ts";
import { gridOf } from "../grid/grid-of.ts";
import { groundToCell } from "../grid/ground.ts";
import { Scene } from "./scene.ts";

/** A cell that holds a tile. */
export interface PickedCell extends Cell {
  /** The layer that holds it. */
  layer: TileLayer;
  /** Its height: the map's own, plus its layer's elevation. */
  z: number;
}

/** The highest cell, and of equals the frontmost, that holds a tile on a line of sight. `groundAt` gives that line. */
export function pickCell(
  map: TileMap,
  groundAt: (z: number) => Point,
  chosen: readonly (Layer | string)[] | undefined,
): PickedCell | undefined {
  const scene = Scene.of(map);
  scene.checkLayers(chosen);
  const layers = chosen
    ? map.allLayers().filter((layer) => isAmong(layer, chosen))
    : scene.entries
        .filter((entry) => entry.parallaxX === 1 && entry.parallaxY === 1)
        .map(({ layer }) => layer);
  const toGround = { ...invert(gridOf(map).projection), e: 0, f: 0 };
  let picked: PickedCell | undefined;
  for (const layer of layers) {
    const z = map.z + layer.elevation * map.scale;
    if (layer.type !== "tile" || (picked && picked.z > z)) continue;
    const offset = totalOffset(layer);
    const shift = transformPoint(toGround, offset.x * map.scale, offset.y * map.scale);
    const { x, y } = groundAt(z);
    const { col, row } = groundToCell(map, x - shift.x, y - shift.y);
    if (layer.get(col, row) !== 0) picked = { col, row, z, layer };
  }
  return picked;
}
