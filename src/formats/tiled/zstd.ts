import { Decompress } from "fzstd";
import { collectUpTo, TOO_LONG } from "./bounded-output.ts";

const MAGIC = 0xfd2fb528;

/** Unpacks one Zstandard frame, which is what Tiled writes. */
export function unzstd(packed: Uint8Array, size: number): Uint8Array {
  return collectUpTo(size, (emit) => new Decompress(emit).push(boundedFrame(packed, size), true));
}

/** The decoder allocates whatever window a frame asks for, so the frame is measured and its request cut to size. */
function boundedFrame(packed: Uint8Array, size: number): Uint8Array {
  const byteAt = (at: number): number => {
    if (at >= packed.length) throw new Error("it is cut short");
    return packed[at]!;
  };
  const numberAt = (at: number, bytes: number): number =>
    bytes === 0 ? 0 : byteAt(at) + 256 * numberAt(at + 1, bytes - 1);
  if (numberAt(0, 4) !== MAGIC) throw new Error("it is not Zstandard data");

  const flags = byteAt(4);
  const hasWindow = (flags & 0x20) === 0;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : hasWindow ? 0 : 1;
  const sizeAt = (hasWindow ? 6 : 5) + [0, 1, 2, 4][flags & 3]!;
  if (numberAt(sizeAt, sizeBytes) + (sizeBytes === 2 ? 256 : 0) > size) throw new Error(TOO_LONG);

  let end = sizeAt + sizeBytes;
  for (let last = false; !last;) {
    const block = numberAt(end, 3);
    last = (block & 1) === 1;
    const repeatsOneByte = ((block >> 1) & 3) === 1;
    end += 3 + (repeatsOneByte ? 1 : block >> 3);
  }
  end += flags & 4 ? 4 : 0;
  if (end !== packed.length)
    throw new Error(end > packed.length ? "it is cut short" : "more follows its end");
  if (!hasWindow) return packed;

  const frame = packed.slice();
  frame[5] = Math.min(byteAt(5), Math.max(7, Math.ceil(Math.log2(size)) - 10) << 3);
  return frame;
}
