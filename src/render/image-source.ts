import type { MapImage } from "../core/image.ts";
import type { Tileset, TileSource } from "../core/tileset.ts";

const sources = new WeakMap<MapImage, TileSource>();

/** The whole of an image as something to draw, or undefined if it has no pixels. One image always gives the same object. */
export function wholeImage(image: MapImage | undefined): TileSource | undefined {
  if (!image?.pixels) return undefined;
  let source = sources.get(image);
  if (!source) sources.set(image, (source = { image, x: 0, y: 0, width: image.width, height: image.height }));
  return source;
}

const tiles = new WeakMap<Tileset, { revision: number; byId: Map<number, TileSource | undefined> }>();

/** The part of a tile's rectangle that its image really covers. Until its tileset changes, it is always the same object. */
export function tileImage(tileset: Tileset, id: number): TileSource | undefined {
  let known = tiles.get(tileset);
  if (known?.revision !== tileset.revision)
    tiles.set(tileset, (known = { revision: tileset.revision, byId: new Map() }));
  if (!known.byId.has(id)) known.byId.set(id, clipToImage(tileset.sourceOf(id)));
  return known.byId.get(id);
}

function clipToImage(source: TileSource | undefined): TileSource | undefined {
  if (!source?.image.pixels) return undefined;
  const { image } = source;
  const x = Math.max(0, source.x);
  const y = Math.max(0, source.y);
  const width = Math.min(image.width, source.x + source.width) - x;
  const height = Math.min(image.height, source.y + source.height) - y;
  return width > 0 && height > 0 ? { image, x, y, width, height } : undefined;
}
