import { crc32 } from "../tiled/checksums.ts";

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10);
const EIGHT_BIT_RGBA = [8, 6, 0, 0, 0];

/** RGBA rows as a PNG file holds them, before deflating. They are not filtered: tiles repeat exactly, which deflate finds better without. */
export function pngRows(pixels: Uint8ClampedArray, width: number): Uint8Array<ArrayBuffer> {
  const rowBytes = width * 4;
  const count = pixels.length / rowBytes;
  const rows = new Uint8Array(count * (rowBytes + 1));
  for (let row = 0; row < count; row++)
    rows.set(pixels.subarray(row * rowBytes, (row + 1) * rowBytes), row * (rowBytes + 1) + 1);
  return rows;
}

/** A PNG file, as parts to join, from all of its `pngRows` in one zlib stream. */
export function pngParts(width: number, height: number, deflated: Uint8Array): Uint8Array<ArrayBuffer>[] {
  return [
    SIGNATURE,
    chunk("IHDR", [...word(width), ...word(height), ...EIGHT_BIT_RGBA]),
    chunk("IDAT", deflated),
    chunk("IEND", []),
  ];
}

function chunk(type: string, data: ArrayLike<number>): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(data.length + 12);
  bytes.set([...word(data.length), ...new TextEncoder().encode(type)]);
  bytes.set(data, 8);
  bytes.set(word(crc32(bytes.subarray(4, -4))), data.length + 8);
  return bytes;
}

function word(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}
