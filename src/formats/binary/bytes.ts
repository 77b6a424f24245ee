/** What reading throws for bytes that make no sense. Its message is the cause, in words that follow "is damaged:". */
export class Damage extends Error {}

/** Builds a run of bytes. */
export class ByteWriter {
  #bytes = new Uint8Array(256);
  #length = 0;

  /** What has been written. */
  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }

  /** A whole number from 0 up: seven bits a byte, lowest first, with the top bit set on all but the last. */
  uint(value: number): this {
    this.#reserve(8);
    for (; value > 127; value = Math.floor(value / 128)) this.#bytes[this.#length++] = (value & 127) | 128;
    this.#bytes[this.#length++] = value;
    return this;
  }

  /** A whole number of either sign: 0, -1, 1, -2 become 0, 1, 2, 3. */
  int(value: number): this {
    return this.uint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  /** Four bytes, lowest first. */
  word(value: number): this {
    return this.raw([value, value >> 8, value >> 16, value >> 24]);
  }

  raw(bytes: ArrayLike<number>): this {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.#length);
    this.#length += bytes.length;
    return this;
  }

  #reserve(more: number): void {
    if (this.#length + more <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * this.#length + more);
    larger.set(this.bytes);
    this.#bytes = larger;
  }
}

/** Reads what a {@link ByteWriter} wrote. */
export class ByteReader {
  at = 0;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** How many bytes have not been read. */
  get left(): number {
    return this.#bytes.length - this.at;
  }

  uint(): number {
    const first = this.#bytes[this.at]!;
    if (first < 128) return (this.at++, first);
    let value = 0;
    for (let scale = 1; scale < 2 ** 35; scale *= 128) {
      const byte = this.#bytes[this.at++];
      if (byte === undefined) throw new Damage("it ends too soon");
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new Damage("a number in it is too long");
  }

  /** Fills `out` with as many numbers, each cut to 32 bits. */
  uints(out: Int32Array): void {
    const bytes = this.#bytes;
    let { at } = this;
    for (let index = 0; index < out.length; index++) {
      const isNearEnd = at + 2 > bytes.length;
      const low = isNearEnd ? 128 : bytes[at]!;
      const high = isNearEnd ? 128 : bytes[at + 1]!;
      if ((low & high) < 128) {
        // One byte or two, told apart with no branch, which the processor would often guess wrongly.
        const more = low >> 7;
        out[index] = (low & 127) | ((high << 7) & -more);
        at += 1 + more;
      } else {
        this.at = at;
        out[index] = this.uint();
        ({ at } = this);
      }
    }
    this.at = at;
  }

  int(): number {
    const value = this.uint();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  /** A number of items, each of which takes at least a byte of what is left. */
  count(): number {
    const count = this.uint();
    if (count > this.left) throw new Damage("it ends too soon");
    return count;
  }

  word(): number {
    return this.raw(4).reduceRight((word, byte) => word * 256 + byte, 0);
  }

  raw(length: number): Uint8Array {
    if (length > this.left) throw new Damage("it ends too soon");
    return this.#bytes.subarray(this.at, (this.at += length));
  }
}
