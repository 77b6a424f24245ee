import { buffer } from "node:stream/consumers";
import { createDeflate } from "node:zlib";
import { pngParts, pngRows } from "../formats/image/png.ts";

/** Makes a PNG file from strips of RGBA rows. Another thread packs each strip while the next is made. */
export async function encodePng(
  width: number,
  height: number,
  strips: Iterable<Uint8ClampedArray>,
): Promise<Uint8Array> {
  // With room for all of its output, a strip needs no turn of this thread until it is done.
  const deflate = createDeflate({ chunkSize: 2 ** 22 });
  const packed = buffer(deflate);
  let packing: Promise<unknown> | undefined;
  for (const pixels of strips) {
    const strip = pngRows(pixels, width);
    await packing;
    packing = new Promise((resolve) => deflate.write(strip, resolve));
  }
  deflate.end();
  return Buffer.concat(pngParts(width, height, await packed));
}
