// Giving an open map new pixels.

import type { MapImage, TileMap } from "tilewright";
import { kindsByName } from "tilewright/formats";
import { isImageName } from "../workspace/workspace.ts";

export function imagesOf(map: TileMap): MapImage[] {
  return [
    ...map.allLayers().map((layer) => (layer.type === "image" ? layer.image : undefined)),
    ...map.tilesets.flatMap(({ tileset }) => [tileset, ...tileset.tiles.values()].map(({ image }) => image)),
  ].filter((image) => image !== undefined);
}

/** Whether an image is the picture of another map, which may be drawn from any file. */
export function isPictureOfMap({ location = "" }: MapImage): boolean {
  return kindsByName(location).includes("map");
}

/** Whether new pixels are all that a changed file calls for. */
export function canSwap(map: TileMap, location: string): boolean {
  // loadImage gives an Aseprite file's first frame, and LDtk shows them all.
  const isAnimated = map.format === "ldtk" && /\.ase\w*$/i.test(location);
  return isImageName(location) && !isAnimated && !imagesOf(map).some(isPictureOfMap);
}

/** Gives new pixels to everything that shows an image's file. */
export function swapImage(map: TileMap, { location, width, height, pixels }: MapImage): void {
  const isOld = (image: MapImage | undefined): image is MapImage =>
    location !== undefined && image?.location === location && image.pixels !== pixels;
  const renew = (image: MapImage): MapImage => ({ ...image, width, height, pixels });
  for (const layer of map.allLayers())
    if (layer.type === "image" && isOld(layer.image)) layer.setImage(renew(layer.image));
  for (const { tileset } of map.tilesets) {
    if (isOld(tileset.image)) tileset.setImage(renew(tileset.image));
    for (const { id, image, imageRect } of tileset.tiles.values())
      if (isOld(image)) tileset.addTile(renew(image), { id, rect: imageRect });
  }
}
