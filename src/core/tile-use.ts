import { CHUNK_CELLS } from "./chunk-pool.ts";
import { ID_MASK } from "./gid.ts";
import type { Layer } from "./layer.ts";
import type { TileMap } from "./tile-map.ts";
import { type MapTileset, ownerOf } from "./tileset-list.ts";

/** For each tileset of a map that some of its layers use: one more than the highest local id that they use. */
export function tileUse(map: Pick<TileMap, "tilesets">, layers: readonly Layer[]): Map<MapTileset, number> {
  const ids = new Set<number>();
  for (const layer of layers) {
    if (layer.type === "object") for (const { gid } of layer.objects) ids.add(gid & ID_MASK);
    if (layer.type !== "tile" || layer.marks) continue;
    for (const { cells, offset } of layer.chunks.all())
      for (let index = 0, last = 0; index < CHUNK_CELLS; index++)
        if (cells[offset + index] !== last) ids.add((last = cells[offset + index]!) & ID_MASK);
  }
  const use = new Map<MapTileset, number>();
  for (const id of ids) {
    const owner = ownerOf(map.tilesets, id);
    if (owner) use.set(owner, Math.max(use.get(owner) ?? 0, id - owner.firstgid + 1));
  }
  return use;
}
