import { addDerivedLayer, isDerivedLayer } from "../../core/derived.ts";
import type { Layer } from "../../core/layer.ts";
import { TileLayer } from "../../core/tile-layer.ts";
import { isCover, planesOf } from "../../grid/stacks/covers.ts";
import { comparePlanes, DEPTH, type PlaneKind, planeKey } from "../../grid/stacks/tile-stack.ts";

const MAIN: PlaneKind = { depth: 0, offsetX: 0, offsetY: 0, alpha: 1 };

/** A gid for one cell of a plane. `x` and `y` are the tile's corner, in pixels. */
export interface PlaneCell {
  readonly plane: PlaneKind;
  readonly x: number;
  readonly y: number;
  readonly gid: number;
}

/**
 * Writes cells into the planes of a layer, adding those that it lacks. A later entry for a cell wins, and a cell that
 * ends as it was is not touched. With `isWhole`, every other cell is emptied.
 */
export function writePlanes(art: Layer, cells: readonly PlaneCell[], isWhole: boolean): void {
  const map = art.map!;
  const kindOf = (layer: Layer): PlaneKind =>
    layer === art
      ? MAIN
      : {
          depth: Number(layer.properties.get(DEPTH) ?? 0),
          offsetX: layer.offsetX,
          offsetY: layer.offsetY,
          alpha: layer.opacity,
        };
  const planes = new Map(
    planesOf(art)
      .toReversed()
      .map((layer) => [planeKey(kindOf(layer)), layer]),
  );
  const writes = new Map<TileLayer, Map<number, number>>();
  let isRegrouped = false;
  for (const { plane, x, y, gid } of cells) {
    const key = planeKey(plane);
    let layer = planes.get(key);
    if (!layer) {
      if (gid === 0 || art.type !== "group") continue;
      layer = new TileLayer(art.name, {
        offsetX: plane.offsetX,
        offsetY: plane.offsetY,
        opacity: plane.alpha,
      });
      if (plane.depth > 0) layer.properties.set(DEPTH, plane.depth);
      const index = art.layers.findLastIndex(
        (other) => !isCover(other) && comparePlanes(kindOf(other), plane) < 0,
      );
      addDerivedLayer(art, layer, key, index + 1);
      planes.set(key, layer);
      isRegrouped = true;
    }
    if (!writes.has(layer)) writes.set(layer, new Map());
    const [col, row] = [(x - plane.offsetX) / map.tileWidth, (y - plane.offsetY) / map.tileHeight];
    writes.get(layer)!.set(row * map.width + col, gid);
  }

  for (const layer of isWhole ? planesOf(art) : writes.keys()) {
    const own = writes.get(layer);
    if (isWhole)
      layer.forEach((_, col, row) => own?.has(row * map.width + col) || layer.chunks.set(col, row, 0));
    for (const [index, gid] of own ?? []) layer.set(index % map.width, Math.floor(index / map.width), gid);
    if (layer === art || !isDerivedLayer(layer) || layer.chunks.size > 0) continue;
    map.removeLayer(layer);
    isRegrouped = true;
  }
  if (!isRegrouped) return;
  const all = planesOf(art);
  const added = all.filter(isDerivedLayer);
  added.forEach((layer, index) => (layer.name = `${art.name} ${all.length - added.length + index + 1}`));
}
