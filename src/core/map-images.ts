import type { MapImage } from "./image.ts";
import type { TileMap } from "./tile-map.ts";
import type { Tileset } from "./tileset.ts";

/** Every image of a map's tilesets and layers. */
export function imagesOf(map: TileMap): MapImage[] {
  const ofTiles = map.tilesets.flatMap(({ tileset }) => imagesOfTileset(tileset));
  const ofLayers = map.allLayers().map((layer) => (layer.type === "image" ? layer.image : undefined));
  return [...new Set([...ofTiles, ...ofLayers])].filter((image) => image !== undefined);
}

/** A tileset's sheet, and its tiles' own images. */
export function imagesOfTileset({ image, tiles }: Tileset): MapImage[] {
  return [image, ...Array.from(tiles.values(), (tile) => tile.image)].filter((each) => each !== undefined);
}
