import type { Rect } from "../../core/geometry.ts";
import { inflate } from "../tiled/inflate.ts";
import { blenderOf, multiply } from "./blend.ts";
import {
  type AseDocument,
  type AseFrame,
  type AseTileset,
  type Raster,
  type Cel,
  damaged,
} from "./document.ts";

/** The colour at a pixel, counted from the corner of a cel. */
type Sampler = (x: number, y: number) => number;

/** How many pixels are unpacked, blended or copied in drawing every frame that was read. */
export function workOf(document: AseDocument): number {
  let work = 0;
  for (const frame of document.frames) {
    // A frame is blended, copied and kept, so a file of a few bytes could otherwise take gigabytes.
    work += 3 * areaOf(document);
    for (const cel of celsToDraw(document, frame)) {
      const tileset = tilesetOf(document, cel);
      const tiles = tileset ? areaOf(tileset.raster) + areaOf(visiblePart(document, cel)) : 0;
      work += areaOf(cel.raster) + tiles;
    }
  }
  return work;
}

/** Blends the visible layers of a frame into blank RGBA pixels of the document's size. */
export function composeFrame(document: AseDocument, frame: AseFrame, into: Uint32Array): void {
  const { layers, width, pixelBytes, transparentIndex } = document;
  // On a background, the transparent index is a colour like any other.
  if (pixelBytes === 1 && layers.some(({ background, shown }) => background && shown))
    into.fill(frame.palette[transparentIndex]!);

  for (const cel of celsToDraw(document, frame)) {
    const layer = layers[cel.layer]!;
    const tileset = tilesetOf(document, cel);
    const pixels = samplePixels(document, frame, tileset?.raster ?? cel.raster);
    const colorAt = tileset ? sampleTiles(cel.raster, tileset, pixels) : pixels;
    const blend = blenderOf(layer.blendMode);
    const opacity = multiply(cel.opacity, layer.opacity);
    const part = visiblePart(document, cel);
    for (let y = part.y; y < part.y + part.height; y++) {
      for (let x = part.x, at = y * width + x; x < part.x + part.width; x++, at++) {
        const color = colorAt(x - cel.x, y - cel.y);
        if (color >>> 24 !== 0) into[at] = blend(into[at]!, color, opacity);
      }
    }
  }
}

/** Back to front. */
function celsToDraw(document: AseDocument, { cels }: AseFrame): Cel[] {
  const { layers } = document;
  const front = ({ layer }: Cel): number => Number(!layers[layer]!.background);
  return [...cels.values()]
    .filter((cel) => layers[cel.layer]!.shown && areaOf(visiblePart(document, cel)) > 0)
    .toSorted((a, b) => front(a) - front(b) || a.layer + a.z - b.layer - b.z || a.z - b.z);
}

function tilesetOf({ layers, tilesets }: AseDocument, { layer, raster }: Cel): AseTileset | undefined {
  return raster.masks && tilesets.get(layers[layer]!.tileset ?? -1);
}

/** The part of the canvas that a cel covers. Tiles whose tileset is not in the file cover none. */
function visiblePart(document: AseDocument, cel: Cel): Rect {
  const { raster } = cel;
  const unit = raster.masks ? 0 : 1;
  const { tileWidth = unit, tileHeight = unit } = tilesetOf(document, cel) ?? {};
  const [x, y] = [Math.max(0, cel.x), Math.max(0, cel.y)];
  const width = Math.min(document.width, cel.x + raster.width * tileWidth) - x;
  const height = Math.min(document.height, cel.y + raster.height * tileHeight) - y;
  return { x, y, width: Math.max(0, width), height: Math.max(0, height) };
}

function areaOf({ width, height }: { width: number; height: number }): number {
  return width * height;
}

function samplePixels({ transparentIndex }: AseDocument, { palette }: AseFrame, raster: Raster): Sampler {
  const valueAt = sampleValues(raster);
  if (raster.itemBytes === 4) return valueAt;
  return (x, y) => {
    const value = valueAt(x, y);
    if (raster.itemBytes === 2) return ((value & 255) * 0x010101) | ((value >> 8) << 24);
    return value === transparentIndex ? 0 : palette[value]!;
  };
}

function sampleTiles(
  raster: Raster,
  { tileWidth, tileHeight, count }: AseTileset,
  pixelAt: Sampler,
): Sampler {
  const tileAt = sampleValues(raster);
  const masks = raster.masks!;
  return (x, y) => {
    const tile = tileAt(Math.floor(x / tileWidth), Math.floor(y / tileHeight));
    const id = (tile & masks.id) >>> 0;
    const across = tile & masks.flipX ? tileWidth - 1 - (x % tileWidth) : x % tileWidth;
    const down = tile & masks.flipY ? tileHeight - 1 - (y % tileHeight) : y % tileHeight;
    const col = tile & masks.flipDiagonal ? down : across;
    const row = tile & masks.flipDiagonal ? across : down;
    return id < count && col < tileWidth && row < tileHeight ? pixelAt(col, id * tileHeight + row) : 0;
  };
}

/** Unpacks a raster, and gives its pixels or tiles as numbers. */
function sampleValues({ width, height, itemBytes, data, compressed }: Raster): Sampler {
  const size = width * height * itemBytes;
  let bytes: Uint8Array | undefined;
  try {
    bytes = compressed ? inflate(data, size) : data;
  } catch {
    // Told below.
  }
  if (!bytes || bytes.length < size) throw damaged(`a picture of ${width}x${height} in it can't be unpacked`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, size);
  if (itemBytes === 4) return (x, y) => view.getInt32((y * width + x) * 4, true);
  if (itemBytes === 2) return (x, y) => view.getUint16((y * width + x) * 2, true);
  return (x, y) => view.getUint8(y * width + x);
}
