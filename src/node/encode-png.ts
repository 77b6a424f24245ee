import { buffer } from "node:stream/consumers";
import { createDeflate } from "node:zlib";
import { crc32 } from "../formats/tiled/checksums.ts";

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10);
const EIGHT_BIT_RGBA = Uint8Array.of(8, 6, 0, 0, 0);

/**
 * Makes a PNG file from strips of RGBA rows. Another thread packs each strip while the next is made. Rows are not
 * filtered: tiles repeat exactly, which deflate finds better without.
 */
export async function encodePng(
  width: number,
  height: number,
  strips: Iterable<Uint8ClampedArray>,
): Promise<Uint8Array> {
  const rowBytes = width * 4;
  // With room for all of its output, a strip needs no turn of this thread until it is done.
  const deflate = createDeflate({ chunkSize: 2 ** 22 });
  const packed = buffer(deflate);
  let packing: Promise<unknown> | undefined;
  for (const pixels of strips) {
    const rows = pixels.length / rowBytes;
    const strip = Buffer.alloc(rows * (rowBytes + 1));
    for (let row = 0; row < rows; row++)
      strip.set(pixels.subarray(row * rowBytes, (row + 1) * rowBytes), row * (rowBytes + 1) + 1);
    await packing;
    packing = new Promise((resolve) => deflate.write(strip, resolve));
  }
  deflate.end();
  const header = Buffer.concat([word(width), word(height), EIGHT_BIT_RGBA]);
  return Buffer.concat([
    SIGNATURE,
    ...chunk("IHDR", header),
    ...chunk("IDAT", await packed),
    ...chunk("IEND"),
  ]);
}

function chunk(type: string, data = new Uint8Array(0)): Uint8Array[] {
  const body = Buffer.concat([Buffer.from(type), data]);
  return [word(data.length), body, word(crc32(body))];
}

function word(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}
