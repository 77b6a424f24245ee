// The text of a saved fog. Saves that exist must always open.
//
// The text is `fog1:`, and then either `all`, which means that every cell is seen, or padded Base64, a full stop and a
// checksum. The checksum is the 32-bit FNV-1a hash of the Base64 letters, in eight lower-case hex digits. The bytes
// code these numbers and bits, in order. A number is 32 bits in two's complement, highest first.
// - How many squares there are, at most 65,536. A bit's context is 256 + its place, from 31 to 0.
// - For each square, its `x`, as the change from the last square's, or else from 0. The context is 288 + the place.
// - Then its `y` in the same way. The context is 320 + the place.
// - Then its 1,024 cells by row, a bit each, 1 if seen.
//
// A square starts at column `32 * x` and row `32 * y`, both within ±2^29. Squares are in order of `y` and then `x`, and
// none is empty.
//
// A cell's context is a sum over its seen neighbours in the same square: 1 for the cell two to its left, 2 for that on
// its left, 4 above left, 8 above, 16 above right, and 32 two above. Add 64 in the square's first column, and 128 in
// its first row.
//
// The bits are arithmetic-coded. Each context counts its `zeros` and `ones`, from 0. A reader starts with `low = 0`,
// `high = 2^32 - 1` and the first four bytes, highest first, as `value`. For each bit, in this order:
// - `odds = floor(2048 * (2 * ones + 1) / (zeros + ones + 1))`, kept within 16 to 4080.
// - `middle = low + floor((high - low) * odds / 4096)`.
// - If `value <= middle`, the bit is 1 and `high = middle`. Otherwise it is 0 and `low = middle + 1`. The context
//   counts it.
// - While `low` and `high` have the same top byte, shift all three left by a byte, within 32 bits. `low` takes in 0,
//   `high` 255, and `value` the next byte.
//
// After the last bit, every byte has been read and `value` equals `low`. Otherwise the text is damaged.

import { COORDINATE_LIMIT } from "../core/chunk-store.ts";
import { badArgument, quote, TilewrightError } from "../core/errors.ts";
import { MOST_SQUARES, SEEN, Squares } from "./fog-squares.ts";

const PREFIX = "fog1:";

// The first context of each kind. Cells have the 256 before them.
const [COUNT, ACROSS, DOWN, CONTEXTS] = [256, 288, 320, 352];

/** The cells that have been seen, or all that there are. */
export type Explored = Squares | "all";

/** Writes what has been seen as text. */
export function writeFog(explored: Explored): string {
  if (explored === "all") return `${PREFIX}all`;
  if (explored.size > MOST_SQUARES) throw tooLarge();
  const coder = new Coder();
  coder.number(COUNT, explored.size);
  let last = { x: 0, y: 0 };
  for (const square of explored.list()) {
    coder.number(ACROSS, square.x - last.x);
    coder.number(DOWN, square.y - last.y);
    coder.cells(square.bits);
    last = square;
  }
  const body = btoa(coder.finish());
  return `${PREFIX}${body}.${checksumOf(body)}`;
}

/** Reads that text, which may be damaged or hostile. */
export function readFog(text: string): Explored {
  if (typeof text !== "string")
    throw badArgument(`restore takes the text that save() gave, not ${quote(text)}.`);
  if (!text.startsWith(PREFIX)) {
    const version = /^fog(\d{1,9}):/.exec(text)?.[1];
    throw version
      ? new TilewrightError(
          "unsupported",
          `This fog was saved in version ${version} of the format. Only version 1 can be read.`,
        )
      : new TilewrightError(
          "invalid",
          `A saved fog starts with "${PREFIX}", but this is ${quote(text.slice(0, 20))}.`,
        );
  }
  const rest = text.slice(PREFIX.length).trimEnd();
  if (rest === "all") return rest;
  const body = rest.slice(0, -9);
  if (rest.slice(-9) !== `.${checksumOf(body)}`) throw damaged("its checksum is wrong or missing");
  if (body.length % 4 !== 0 || /[^A-Za-z\d+/]/.test(body.replace(/==?$/, "")))
    throw damaged("it is not whole Base64");

  const coder = new Coder(atob(body));
  const squares = new Squares();
  const count = coder.number(COUNT) >>> 0;
  if (count > MOST_SQUARES) throw damaged(`it claims ${count} squares, and may have ${MOST_SQUARES}`);
  for (let index = 0, x = 0, y = 0; index < count; index++) {
    const [across, down] = [coder.number(ACROSS), coder.number(DOWN)];
    x += across;
    y += down;
    if (index > 0 && (down || across) <= 0) throw damaged(`square ${index + 1} is out of order`);
    if (Math.max(Math.abs(x), Math.abs(y)) > COORDINATE_LIMIT / 32)
      throw damaged(`square ${index + 1} is beyond any map`);
    const { bits } = squares.make(x, y);
    coder.cells(bits);
    if (!bits.some(Boolean)) throw damaged(`square ${index + 1} is empty`);
  }
  if (!coder.isAtEnd) throw damaged("it does not end where its cells do");
  return squares;
}

/** The error for more than can be saved. */
export function tooLarge(): TilewrightError {
  return new TilewrightError(
    "limit",
    `A fog can keep ${MOST_SQUARES} squares of 32x32 cells. To show everything, call reveal() with no region.`,
  );
}

/** FNV-1a, which any one change alters. It is of the letters, since some bits of the last one are in no byte. */
function checksumOf(body: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < body.length; at++) hash = Math.imul(hash ^ body.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

function damaged(reason: string): TilewrightError {
  return new TilewrightError("invalid", `This saved fog is damaged: ${reason}.`);
}

/**
 * A binary arithmetic coder that learns its odds. Cells are guessed from their neighbours, which deflate can't do. Each
 * method writes what it is given, or with an `input` reads and returns it, so the two ways can't differ.
 */
class Coder {
  readonly #input: string | undefined;
  #output = "";
  #at = 0;
  #low = 0;
  #high = 2 ** 32 - 1;
  #value = 0;
  /** For each context, how many 0s and 1s it has had. */
  readonly #counts = new Int32Array(2 * CONTEXTS);

  /** `input` has a character for each byte. */
  constructor(input?: string) {
    this.#input = input;
    if (input !== undefined) while (this.#at < 4) this.#takeByte(input);
  }

  get isAtEnd(): boolean {
    return this.#at === this.#input?.length && this.#value === this.#low;
  }

  finish(): string {
    return this.#output + String.fromCharCode(...[24, 16, 8, 0].map((shift) => (this.#low >>> shift) & 255));
  }

  number(contexts: number, value = 0): number {
    for (let bit = 31; bit >= 0; bit--) value |= this.#bit(contexts + bit, (value >> bit) & 1) << bit;
    return value;
  }

  cells(bits: Int32Array): void {
    for (let row = 0, above = 0, higher = 0; row < 32; row++) {
      let word = bits[SEEN + row]!;
      for (let col = 0; col < 32; col++) {
        const context =
          (((word << (31 - col)) >>> 29) & 3) |
          ((col === 0 ? (above << 1) & 7 : (above >>> (col - 1)) & 7) << 2) |
          (((higher >>> col) & 1) << 5) |
          (col === 0 ? 64 : 0) |
          (row === 0 ? 128 : 0);
        word |= this.#bit(context, (word >>> col) & 1) << col;
      }
      bits[SEEN + row] = word;
      higher = above;
      above = word;
    }
  }

  #bit(context: number, given: number): number {
    const counts = this.#counts;
    const zeros = counts[2 * context]!;
    const ones = counts[2 * context + 1]!;
    // No bit is ever free, so a short text can't stand for many cells.
    const odds = Math.max(16, Math.min(4080, Math.floor((2048 * (2 * ones + 1)) / (zeros + ones + 1))));
    const middle = this.#low + Math.floor(((this.#high - this.#low) * odds) / 4096);
    const input = this.#input;
    const bit = input === undefined ? given : Number(this.#value <= middle);
    if (bit) this.#high = middle;
    else this.#low = middle + 1;
    counts[2 * context + bit]!++;
    while (this.#low >>> 24 === this.#high >>> 24) {
      if (input === undefined) this.#output += String.fromCharCode(this.#low >>> 24);
      else this.#takeByte(input);
      this.#low = (this.#low << 8) >>> 0;
      this.#high = ((this.#high << 8) | 255) >>> 0;
    }
    return bit;
  }

  #takeByte(input: string): void {
    if (this.#at === input.length) throw damaged("it ends too soon");
    this.#value = ((this.#value << 8) | input.charCodeAt(this.#at++)) >>> 0;
  }
}
