import { chunkRegion } from "../core/chunk-store.ts";
import { badArgument, quote } from "../core/errors.ts";
import { intersectRegions } from "../core/geometry.ts";
import { flattenLayers } from "../core/layer-tree.ts";
import { isAmong } from "../core/layer-lineage.ts";
import type { TileMap } from "../core/tile-map.ts";
import "../formats/common-code.ts";
import type { Excerpt } from "./options.ts";

/** Checks the options that choose a part of a map. */
export function checkExcerpt({ layers, region }: Excerpt): void {
  if (layers !== undefined && !(Array.isArray(layers) && layers.every((name) => typeof name === "string")))
    throw badArgument(`layers must be a list of names, such as ["Ground"], not ${quote(layers)}.`);
  if (
    region !== undefined &&
    !(
      [region?.col, region?.row, region?.width, region?.height].every(Number.isInteger) &&
      region.width >= 0 &&
      region.height >= 0
    )
  )
    throw badArgument("region must be { col, row, width, height }, in whole cells.");
}

/** Takes out of a map the layers and the cells that were not asked for. */
export function keepExcerpt(map: TileMap, { layers: names, region }: Excerpt): void {
  map.partial = true;
  for (const name of names ?? []) {
    if (map.findLayer(name)) continue;
    const all = map
      .allLayers()
      .slice(0, 20)
      .map((layer) => quote(layer.name));
    throw badArgument(`The map has no layer named ${quote(name)}. It has: ${all.join(", ")}.`);
  }
  const unwanted = map
    .allLayers()
    .filter((layer) => names && !flattenLayers([layer]).some((each) => isAmong(each, names)));
  for (const layer of unwanted) if (layer.map) map.removeLayer(layer);

  const zeros = new Uint32Array(16);
  for (const layer of map.allLayers()) {
    if (layer.type !== "tile" || !region) continue;
    for (const chunk of Array.from(layer.chunks.all(), chunkRegion)) {
      const kept = intersectRegions(chunk, region);
      if (kept.width === chunk.width && kept.height === chunk.height) continue;
      const gids = layer.read(kept);
      layer.chunks.write(chunk, zeros, 0, 0);
      if (gids.length > 0) layer.chunks.write(kept, gids, 0, kept.width);
    }
  }
}
