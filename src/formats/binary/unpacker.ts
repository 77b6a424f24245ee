import { inflateSync } from "fflate";
import { TilewrightError } from "../../core/errors.ts";
import { type Limits, overLimit } from "../../core/limits.ts";
import { parseJson } from "../source.ts";
import { crc32 } from "../tiled/checksums.ts";
import { ByteReader, Damage } from "./bytes.ts";
import { DICTIONARY } from "./constants.ts";

/** Deflate unpacks to at most about 1,032 times its size. */
const MAX_RATIO = 1040;
/** No region takes more than this: a palette entry and a miss for each cell. */
const MAX_REGION_BYTES = 2 ** 20;

/** A region that is unpacked, and not yet decoded. */
export interface RegionContent {
  readonly size: number;
  /** What `decode` makes of its bytes. */
  read<T>(decode: (bytes: Uint8Array) => T): T;
}

/** Opens the blocks of one file. `what` names a block in a message. */
export class Unpacker {
  readonly #file: string;
  readonly #limits: Limits;
  #total = 0;

  constructor(file: string, limits: Limits) {
    this.#file = file;
    this.#limits = limits;
  }

  /** The value in a block of JSON. */
  json(block: Uint8Array, what: string): unknown {
    return this.#explained(what, () => {
      const value = parseJson(new TextDecoder().decode(inflate(unwrap(block, this.#count), DICTIONARY)));
      if (value === undefined) throw new Damage("it is not JSON");
      return value;
    });
  }

  /** The file in an image's block. */
  image(block: Uint8Array, what: string): Uint8Array {
    return this.#explained(what, () => inflate(unwrap(block, this.#count)).slice());
  }

  /** Checks and unpacks a region's block. Returns a way to read its content, which is a copy. */
  async region(block: Uint8Array, what: string): Promise<RegionContent> {
    const stored = this.#explained(what, () =>
      unwrap(block, (size) => {
        if (size > MAX_REGION_BYTES) throw new Damage("it is larger than a region can be");
      }),
    );
    const bytes =
      (await inflateNatively(stored)) ?? this.#explained(what, () => new Uint8Array(inflate(stored)));
    return this.#contentOf(bytes, what);
  }

  /** Made apart from `region`, whose closures hold the block and so the whole file. */
  #contentOf(bytes: Uint8Array, what: string): RegionContent {
    return { size: bytes.length, read: (decode) => this.#explained(what, () => decode(bytes)) };
  }

  readonly #count = (size: number): void => {
    if ((this.#total += size) <= this.#limits.fileBytes) return;
    throw new TilewrightError(
      "limit",
      `Unpacked, its size in bytes is ${overLimit(this.#limits, "fileBytes")}`,
      { file: this.#file },
    );
  };

  #explained<T>(what: string, read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      throw new TilewrightError(
        "invalid",
        `The file is damaged in ${what}: ${error.message}. Get a fresh copy.`,
        { file: this.#file },
      );
    }
  }
}

/** A block's contents, and their size once unpacked; 0 if they are not packed. */
interface Stored {
  payload: Uint8Array;
  size: number;
}

function unwrap(block: Uint8Array, allow: (size: number) => void): Stored {
  const body = block.subarray(0, -4);
  if (new ByteReader(block.subarray(-4)).word() !== crc32(body)) throw new Damage("its checksum is wrong");
  const from = new ByteReader(body);
  const size = from.uint();
  const payload = from.raw(from.left);

  if (size > payload.length * MAX_RATIO) throw new Damage("it can't unpack to the size that it states");
  allow(size);
  return { payload, size };
}

function inflate({ payload, size }: Stored, dictionary?: Uint8Array): Uint8Array {
  if (size === 0) return payload;
  let bytes: Uint8Array | undefined;
  try {
    // One spare byte shows an overrun.
    bytes = inflateSync(payload, { out: new Uint8Array(size + 1), dictionary });
  } catch {
    // Reported below.
  }
  if (bytes?.length !== size) throw new Damage("it does not unpack to the size that it states");
  return bytes;
}

/** Several times as fast for a noisy region, but slow to start, and it can't be stopped. Whatever fails is left to `inflate`. */
async function inflateNatively({ payload, size }: Stored): Promise<Uint8Array | undefined> {
  if (size === 0 || payload.length < 2 ** 12 || payload.length > 2 ** 16) return undefined;
  try {
    const { readable, writable } = new DecompressionStream("deflate-raw");
    const [writer, reader] = [writable.getWriter(), readable.getReader()];
    // The reader hears of the same failures.
    Promise.all([writer.write(payload as BufferSource), writer.close()]).catch(() => {});
    const bytes = new Uint8Array(size);
    let filled = 0;
    for (let part; (part = (await reader.read()).value); filled += part.length) bytes.set(part, filled);
    return filled === size ? bytes : undefined;
  } catch {
    return undefined;
  }
}
