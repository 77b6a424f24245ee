// Follows docs/ase-file-specs.md in Aseprite's repository.

import { TilewrightError } from "../../core/errors.ts";
import { type Limits, overLimit } from "../../core/limits.ts";
import "../common-code.ts";
import { type AseDocument, type AseFrame, type Raster, damaged } from "./document.ts";

const FRAME_MAGIC = 0xf1fa;
const CHUNK = {
  palette256: 4,
  palette64: 0x11,
  layer: 0x2004,
  cel: 0x2005,
  palette: 0x2019,
  tileset: 0x2023,
};
const LAYER = { visible: 1, background: 8, reference: 64 };
const CEL = { raw: 0, linked: 1, compressed: 2, tilemap: 3 };
/** Deflate unpacks to at most about this many times its size. */
const MAX_RATIO = 1040;

/** Reads little-endian values in turn, and throws at the end of its bytes. */
class Cursor {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** The next bytes; by default, all that are left. */
  take(length: number = this.#bytes.length - this.#at): Uint8Array {
    if (length < 0 || this.#at + length > this.#bytes.length) throw damaged("it is cut short");
    return this.#bytes.subarray(this.#at, (this.#at += length));
  }

  unsigned(length: number): number {
    return this.take(length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  }

  short(): number {
    return (this.unsigned(2) << 16) >> 16;
  }

  skip(length: number): this {
    this.take(length);
    return this;
  }

  skipText(): this {
    return this.skip(this.unsigned(2));
  }

  /** A frame or a chunk, which starts with its own length. */
  part(): Cursor {
    return new Cursor(this.take(this.unsigned(4) - 4));
  }
}

/** One file while it is read. */
interface AseReading {
  readonly document: AseDocument;
  readonly hasOpacity: boolean;
  /** Whether the latest layer at each depth is shown. */
  readonly shownAt: boolean[];
  palette: Uint32Array;
  hasNewPalette: boolean;
}

/** Reads the structure of an Aseprite file's first frame, or of all. No pixels are unpacked. */
export function readAseprite(bytes: Uint8Array, limits: Limits, everyFrame: boolean): AseDocument {
  const file = new Cursor(bytes);
  const header = new Cursor(file.take(128)).skip(6);
  const [frameCount = 0, width = 0, height = 0, bits = 0] = [2, 2, 2, 2].map((size) => header.unsigned(size));
  const hasOpacity = (header.unsigned(4) & 1) !== 0;
  const transparentIndex = header.skip(10).unsigned(1);
  if (![8, 16, 32].includes(bits)) throw damaged(`its pixels have ${bits} bits, not 8, 16 or 32`);
  if (frameCount * width * height === 0) throw damaged(`it has ${frameCount} frames of ${width}x${height}`);

  const document: AseDocument = {
    width,
    height,
    pixelBytes: bits / 8,
    transparentIndex,
    layers: [],
    tilesets: new Map(),
    frames: [],
  };
  const palette = new Uint32Array(256);
  const reading: AseReading = { document, hasOpacity, shownAt: [], palette, hasNewPalette: false };
  while (document.frames.length < (everyFrame ? frameCount : 1))
    document.frames.push(readFrame(file.part(), reading, limits));
  return document;
}

function readFrame(frame: Cursor, reading: AseReading, limits: Limits): AseFrame {
  const { document } = reading;
  if (frame.unsigned(2) !== FRAME_MAGIC) throw damaged(`frame ${document.frames.length + 1} is not a frame`);
  const oldCount = frame.unsigned(2);
  const cels: AseFrame["cels"] = new Map();
  const inherited = reading.palette;
  for (let left = frame.skip(4).unsigned(4) || oldCount; left > 0; left--) {
    const chunk = frame.part();
    const type = chunk.unsigned(2);
    if (type === CHUNK.layer) readLayer(chunk, reading, limits);
    else if (type === CHUNK.cel) readCel(chunk, document, cels);
    else if (type === CHUNK.tileset) readTileset(chunk, document);
    else if (type === CHUNK.palette || type === CHUNK.palette256 || type === CHUNK.palette64) {
      // The frames before this one keep their colours.
      if (reading.palette === inherited) reading.palette = inherited.slice();
      reading.hasNewPalette ||= type === CHUNK.palette;
      if (type === CHUNK.palette) readPalette(chunk, reading.palette);
      else if (!reading.hasNewPalette) readOldPalette(chunk, reading.palette, type === CHUNK.palette64);
    }
  }
  return { cels, palette: reading.palette };
}

function readLayer(chunk: Cursor, { document, hasOpacity, shownAt }: AseReading, limits: Limits): void {
  const [flags = 0, type, depth = 0] = [2, 2, 2].map((size) => chunk.unsigned(size));
  const blendMode = chunk.skip(4).unsigned(2);
  const opacity = chunk.unsigned(1);
  const background = (flags & LAYER.background) !== 0;
  const shown = (flags & (LAYER.visible | LAYER.reference)) === LAYER.visible && (shownAt[depth - 1] ?? true);
  shownAt[depth] = shown;
  const count = document.layers.push({
    shown,
    background,
    blendMode: background ? 0 : blendMode,
    opacity: hasOpacity && !background ? opacity : 255,
    tileset: type === 2 ? chunk.skip(3).skipText().unsigned(4) : undefined,
  });
  if (count > limits.layers)
    throw new TilewrightError("limit", `its number of layers is ${overLimit(limits, "layers")}`);
}

function readCel(chunk: Cursor, { layers, frames, pixelBytes }: AseDocument, cels: AseFrame["cels"]): void {
  const layer = chunk.unsigned(2);
  const place = { layer, x: chunk.short(), y: chunk.short(), opacity: chunk.unsigned(1) };
  const type = chunk.unsigned(2);
  const z = chunk.short();
  chunk.skip(5);
  if (layer >= layers.length) throw damaged(`a cel is on layer ${layer + 1} of ${layers.length}`);
  if (type > CEL.tilemap) throw new Error(`it has a cel of type ${type}, which is of a later Aseprite`);
  if (type === CEL.linked) {
    const raster = frames[chunk.unsigned(2)]?.cels.get(layer)?.raster;
    if (!raster) throw damaged("a cel is linked to one that does not exist");
    cels.set(layer, { ...place, z, raster });
    return;
  }

  const size = { width: chunk.unsigned(2), height: chunk.unsigned(2) };
  const itemBytes = type === CEL.tilemap ? chunk.unsigned(2) / 8 : pixelBytes;
  if (![1, 2, 4].includes(itemBytes)) throw damaged(`its tiles have ${itemBytes * 8} bits, not 8, 16 or 32`);
  const next = (): number => chunk.unsigned(4);
  const masks =
    type === CEL.tilemap ? { id: next(), flipX: next(), flipY: next(), flipDiagonal: next() } : undefined;
  const data = chunk.skip(masks ? 10 : 0).take();
  const raster = checked({ ...size, itemBytes, masks, data, compressed: type !== CEL.raw });
  cels.set(layer, { ...place, z, raster });
}

function readTileset(chunk: Cursor, { tilesets, pixelBytes }: AseDocument): void {
  const [id = 0, flags = 0, count = 0, tileWidth = 0, tileHeight = 0] = [4, 4, 4, 2, 2].map((size) =>
    chunk.unsigned(size),
  );
  const [hasLink, hasTiles] = [flags & 1, flags & 2];
  if (!hasTiles) return;
  if (tileWidth * tileHeight === 0) throw damaged(`its tiles are ${tileWidth}x${tileHeight}`);
  chunk.skip(16).skipText();
  const data = chunk.take(chunk.skip(hasLink ? 8 : 0).unsigned(4));
  const raster = {
    width: tileWidth,
    height: tileHeight * count,
    itemBytes: pixelBytes,
    data,
    compressed: true,
  };
  tilesets.set(id, { tileWidth, tileHeight, count, raster: checked(raster) });
}

/** Refuses a raster that claims more than its data could hold, before any room is made for it. */
function checked(raster: Raster): Raster {
  const { width, height, itemBytes, data, compressed } = raster;
  if (width * height * itemBytes <= data.length * (compressed ? MAX_RATIO : 1)) return raster;
  throw damaged(`${data.length} bytes can't hold a picture of ${width}x${height}`);
}

// No pixel can name a colour past the 256th, and a typed array ignores a write past its end.

function readPalette(chunk: Cursor, palette: Uint32Array): void {
  const [first, last] = [chunk.skip(4).unsigned(4), chunk.unsigned(4)];
  chunk.skip(8);
  for (let index = first; index <= last; index++) {
    const hasName = chunk.unsigned(2) & 1;
    palette[index] = chunk.unsigned(4);
    if (hasName) chunk.skipText();
  }
}

function readOldPalette(chunk: Cursor, palette: Uint32Array, sixBits: boolean): void {
  const channel = (): number => {
    const value = chunk.unsigned(1);
    return sixBits ? ((value << 2) | (value >> 4)) & 255 : value;
  };
  for (let packets = chunk.unsigned(2), index = 0; packets > 0; packets--) {
    index += chunk.unsigned(1);
    for (let left = chunk.unsigned(1) || 256; left > 0; left--)
      palette[index++] = channel() | (channel() << 8) | (channel() << 16) | (255 << 24);
  }
}
