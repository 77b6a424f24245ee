/** Gids in 16 bits each, or in 32 if any needs them. */
export type Gids = Uint16Array | Uint32Array;

const SPACE = 32;
const COMMA = 44;
const ZERO = 48;
/** "0,0," less the code of a zero in each byte. */
const TWO_EMPTY = 0x1c001c00;

/** Text is turned into bytes a block at a time, which stays in the processor's cache. */
const BLOCK = 2 ** 14;
const block = new DataView(new ArrayBuffer(2 * BLOCK));

/** The numbers in a text of digits, commas and white space, or undefined unless it is a list of nothing but gids. */
export function scanGids(text: string): Gids | undefined {
  const encoder = new TextEncoder();
  const bytes = new Uint8Array(block.buffer);
  let gids: Gids = new Uint16Array((text.length >> 1) + 1);
  let count = 0;
  for (let start = 0, end; start <= text.length; start = end + 1) {
    end = text.indexOf(",", start + BLOCK);
    if (end < 0) end = text.length;
    const { written } = encoder.encodeInto(text.slice(start, end), bytes);
    if (written > bytes.length - 8) return undefined;
    // The second keeps what the block before left here from being read.
    bytes[written] = bytes[written + 1] = COMMA;
    let next = scanBlock(block, written, gids, count);
    if (next === 0 && gids instanceof Uint16Array)
      next = scanBlock(block, written, (gids = new Uint32Array(gids)), count);
    if (next === 0) return undefined;
    count = next;
  }
  return gids.subarray(0, count);
}

/** Adds the entries up to the comma at `end` to the `count` in `gids`. Returns the new count, or 0 if one does not fit. */
function scanBlock(bytes: DataView, end: number, gids: Gids, count: number): number {
  const largest = gids instanceof Uint16Array ? 0xffff : 0xffffffff;
  for (let at = 0; at <= end;) {
    while (bytes.getUint8(at) <= SPACE) at++;
    // The first four digits are read at once, since the processor can't guess how many a number has.
    const digits = bytes.getInt32(at, true) ^ 0x30303030;
    if (digits === TWO_EMPTY) {
      at += 4;
      count += 2;
      continue;
    }
    const others = ((digits + 0x76767676) | digits) & 0x80808080;
    const bits = (32 - Math.clz32((others - 1) & ~others)) & ~7;
    if (bits === 0) return 0;
    const aligned = digits << (32 - bits);
    const pairs = (Math.imul(aligned, 10) + (aligned >>> 8)) & 0x00ff00ff;
    gids[count] = (Math.imul(pairs, 100) + (pairs >>> 16)) & 0xffff;
    at += bits >> 3;

    let code = bytes.getUint8(at++);
    if (code !== COMMA) {
      let gid = gids[count]!;
      for (; (code - ZERO) >>> 0 <= 9; code = bytes.getUint8(at++)) gid = gid * 10 + code - ZERO;
      while (code <= SPACE) code = bytes.getUint8(at++);
      if (code !== COMMA || gid > largest) return 0;
      gids[count] = gid;
    }
    count++;
  }
  return count;
}
