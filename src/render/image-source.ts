import type { MapImage } from "../core/image.ts";
import type { TileSource } from "../core/tileset.ts";

const sources = new WeakMap<MapImage, TileSource>();

/** The whole of an image as something to draw, or undefined if it has no pixels. One image always gives the same object. */
export function wholeImage(image: MapImage | undefined): TileSource | undefined {
  if (!image?.pixels) return undefined;
  let source = sources.get(image);
  if (!source) sources.set(image, (source = { image, x: 0, y: 0, width: image.width, height: image.height }));
  return source;
}
