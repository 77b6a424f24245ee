import { Gunzip, gunzipSync, Unzlib, unzlibSync } from "fflate";
import { collectUpTo, TOO_LONG } from "./bounded-output.ts";
import { adler32, crc32 } from "./checksums.ts";

/** Deflate unpacks to at most about 1,032 times its size, so one step of this many bytes is always quick. */
const STEP = 4096;
const MAX_RATIO = 1040;

/** Unpacks zlib or gzip. Like Tiled, it tells them by their header and not by what the file calls them. */
export function inflate(packed: Uint8Array, size: number): Uint8Array {
  const gzip = packed[0] === 0x1f && packed[1] === 0x8b;
  if (packed.length < (gzip ? 18 : 6)) throw new Error("it is cut short");
  let bytes: Uint8Array;

  if (packed.length <= STEP) {
    // A stream costs too much to set up for each chunk of an infinite map. One spare byte shows an overrun.
    const out = new Uint8Array(Math.min(size + 1, packed.length * MAX_RATIO));
    bytes = (gzip ? gunzipSync : unzlibSync)(packed, { out });
    if (bytes.length > size) throw new Error(TOO_LONG);
  } else {
    bytes = collectUpTo(size, (emit) => {
      const stream = gzip ? new Gunzip(emit) : new Unzlib(emit);
      for (let at = 0; at < packed.length; at += STEP)
        stream.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
    });
  }

  // fflate does not check these.
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const intact = gzip
    ? view.getUint32(packed.length - 8, true) === crc32(bytes)
    : view.getUint32(packed.length - 4) === adler32(bytes);
  if (!intact) throw new Error("its checksum is wrong");
  return bytes;
}
