import { Inflate, inflateSync } from "fflate";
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

/** The packed bytes that hold the palette of nearly any region. */
const PEEKED_BYTES = 512;

/** A region whose checksum is right. Each method gives what `read` makes of its content. */
export interface StoredRegion {
  decode<T>(read: (bytes: Uint8Array) => T): T;
  /** For a `read` that needs only the start, and throws if it gets too little. */
  peek<T>(read: (bytes: Uint8Array) => T): T;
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

  /** Checks a region's block. What it returns holds its own copy of that. */
  region(block: Uint8Array, what: string): StoredRegion {
    const stored = this.#explained(what, () =>
      unwrap(new Uint8Array(block), (size) => {
        if (size > MAX_REGION_BYTES) throw new Damage("it is larger than a region can be");
      }),
    );
    return {
      decode: (read) => this.#explained(what, () => read(inflate(stored))),
      peek: (read) => this.#explained(what, () => peek(stored, read)),
    };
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

function peek<T>(stored: Stored, read: (bytes: Uint8Array) => T): T {
  if (stored.size > 0 && stored.payload.length > PEEKED_BYTES) {
    try {
      let start: Uint8Array = new Uint8Array();
      new Inflate((bytes) => (start = bytes)).push(stored.payload.subarray(0, PEEKED_BYTES));
      return read(start);
    } catch {
      // It needs more, or else the whole will tell what is wrong.
    }
  }
  return read(inflate(stored));
}
