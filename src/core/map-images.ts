import type { MapImage } from "./image.ts";
import type { TileMap } from "./tile-map.ts";

/** Every image of a map's tilesets and layers. */
export function imagesOf(map: TileMap): MapImage[] {
  const ofTiles = map.tilesets.flatMap(({ tileset }) => [
    tileset.image,
    ...Array.from(tileset.tiles.values(), (tile) => tile.image),
  ]);
  const ofLayers = map.allLayers().map((layer) => (layer.type === "image" ? layer.image : undefined));
  return [...new Set([...ofTiles, ...ofLayers])].filter((image) => image !== undefined);
}
