/** Unpacks bytes that should come to `size`. Throws a plain `Error` with the cause if they are damaged or longer. */
export type Decompressor = (packed: Uint8Array, size: number) => Uint8Array;

/** The cause given for data that unpacks to more than was declared. */
export const TOO_LONG = "it holds more cells than its size allows";

/** Collects what `unpack` emits, and stops it by throwing as soon as that is more than `size` bytes. */
export function collectUpTo(size: number, unpack: (emit: (part: Uint8Array) => void) => void): Uint8Array {
  let out = new Uint8Array(Math.min(size, 2 ** 22));
  let length = 0;
  unpack((part) => {
    const needed = length + part.length;
    if (needed > size) throw new Error(TOO_LONG);
    if (needed > out.length) {
      // Grown as data arrives, so that a small file can't claim a huge buffer.
      const larger = new Uint8Array(Math.min(size, needed * 4));
      larger.set(out);
      out = larger;
    }
    out.set(part, length);
    length = needed;
  });
  return out.subarray(0, length);
}
