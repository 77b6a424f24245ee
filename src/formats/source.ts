// A schema checks one node at a time, and is kept off the per-cell path. Keys that no schema names go to the node's
// `retained`, for writing back. So does a value that the model does not hold as it is written: the writer puts it back
// while its field is unchanged. The comments of layered JSON are retained keys too, so they merge like any other.

import { type ErrorCode, type Place, quote, TilewrightError } from "../core/errors.ts";
import { overLimit } from "../core/limits.ts";
import type { Digest, FileStyle } from "../core/retained.ts";
import type { ReadContext } from "./context.ts";
import { Mismatch, type Parsed, type Scalar, type Schema } from "./schema.ts";

/** On an object made from an XML element: a function that gives the element's line. */
export const LINE = Symbol("line");

/** The XML attribute that holds, as JSON, the unknown keys that can't be attributes themselves. */
export const PACKED = "tilewright-json";

/** Starts the names of the properties that hold what Tiled lacks. */
export const PREFIX = "tilewright:";

/** Starts the retained key of a value that the model does not hold as its file wrote it. See {@link Source.keep}. */
export const AS_READ = "as-read:";

/** A JSON object. */
export type Fields = Record<string, unknown> & { [LINE]?: () => number };

/** Whether a value is a JSON object. */
export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
}

/** A value in a parsed file that knows where it is, so that every complaint about it can say so. */
export class Source {
  readonly value: unknown;
  readonly file: string;
  readonly context: ReadContext;
  /** On the root of a text file: how it is laid out. */
  declare style: FileStyle | undefined;
  /** On the root of a file that another holds: where it came from. */
  declare origin: string | undefined;
  /** On a root: the digest of its file as it was read, by which a save tells that the file has changed. */
  declare digest: Digest | undefined;
  /** On an empty root that stands in for a file that could not be read. */
  declare missing: boolean | undefined;
  /** The whole of the file that it is part of. */
  readonly root: Source;
  /** On a root: settles when all that was given to {@link waitFor} in its file is done. */
  declare pending: Promise<unknown> | undefined;
  readonly #parent: Source | undefined;
  readonly #key: string | number | undefined;
  #kept: Fields | undefined;

  constructor(value: unknown, file: string, context: ReadContext, parent?: Source, key?: string | number) {
    this.value = value;
    this.file = file;
    this.context = context;
    this.root = parent?.root ?? this;
    this.#parent = parent;
    this.#key = key;
  }

  /** Its line in an XML file, or its path in a JSON one. */
  get place(): Place {
    const line = isFields(this.value) ? this.value[LINE]?.() : undefined;
    if (line !== undefined || !this.#parent) return { file: this.file, line };
    const outer = this.#parent.place;
    if (outer.line !== undefined) return outer;
    const key = this.#key;
    const step =
      typeof key === "string" && /^[a-z]\w*$/i.test(key)
        ? `${outer.path ? "." : ""}${key}`
        : `[${quote(key)}]`;
    return { file: this.file, path: (outer.path ?? "") + step };
  }

  /** Whether there is no value here. */
  get absent(): boolean {
    return this.value === undefined || this.value === null;
  }

  /** The value under a key, unchecked. */
  get(key: string): unknown {
    return isFields(this.value) && Object.hasOwn(this.value, key) ? this.value[key] : undefined;
  }

  /** The value under a key, with its place. */
  at(key: string): Source {
    return new Source(this.get(key), this.file, this.context, this, key);
  }

  /** The items of a list; none if it is absent. */
  items(): Source[] {
    return this.map((item) => item);
  }

  /** What `read` makes of each item of a list. A long list is read faster so, as its items are not all kept at once. */
  map<T>(read: (item: Source) => T): T[] {
    if (this.absent) return [];
    if (!Array.isArray(this.value)) throw this.mismatch("a list");
    return this.value.map((item, index) => read(new Source(item, this.file, this.context, this, index)));
  }

  /** The members of an object; none if it is absent. */
  members(): [string, Source][] {
    if (this.absent) return [];
    if (!isFields(this.value)) throw this.mismatch("an object");
    return Object.keys(this.value).map((key) => [key, this.at(key)]);
  }

  /** Reads the value as a scalar, or the keys that a schema names. Those that are missing are left out. */
  parse<S extends Scalar<unknown> | Schema>(schema: S): Parsed<S> {
    if (typeof schema !== "function") return this.#parseKeys(schema) as Parsed<S>;
    const value = schema(this.value);
    if (value instanceof Mismatch) throw this.mismatch(value.expected);
    return value as Parsed<S>;
  }

  #parseKeys({ keys }: Schema): Fields {
    const written = this.value;
    if (!isFields(written)) throw this.mismatch("an object");
    // Looking in a short list is quicker than asking an object for a key that it lacks.
    const given = Object.keys(written);
    const fields: Fields = {};
    for (const { key, read, isOptional } of keys) {
      if (isOptional && !given.includes(key)) continue;
      const value = read(written[key]);
      if (value instanceof Mismatch) throw this.at(key).mismatch(value.expected);
      fields[key] = value;
    }
    return fields;
  }

  /**
   * Notes that the model will not hold this value as it is written. Its parent's {@link unread} then has it, so that it
   * can be written back until its field is changed.
   */
  keep(): void {
    if (!this.absent) (this.#parent!.#kept ??= {})[AS_READ + this.#key!] = this.value;
  }

  /** The members that a schema does not name, and those kept so far. Undefined if there are none. */
  unread(schema: { readonly entries: object }): Fields | undefined {
    if (!this.#kept && Object.keys(this.value as Fields).every((key) => Object.hasOwn(schema.entries, key)))
      return undefined;
    const rest = Object.entries(
      this.#kept ? { ...(this.value as Fields), ...this.#kept } : (this.value as Fields),
    )
      .flatMap((entry) => (entry[0] === PACKED ? unpack(entry[1]) : undefined) ?? [entry])
      .filter(([key]) => !Object.hasOwn(schema.entries, key));
    return rest.length > 0 ? Object.fromEntries(rest) : undefined;
  }

  /** One of some words. Any other gives a warning and is kept, and like none at all gives undefined. */
  choice<const T extends string>(key: string, options: readonly T[]): T | undefined {
    const value = this.get(key);
    if (options.includes(value as T)) return value as T;
    if (value) {
      this.at(key).keep();
      this.at(key).warn(
        "unsupported",
        `${key} ${quote(value)} is unknown, so it is ignored. Use one of: ${options.join(", ")}.`,
      );
    }
    return undefined;
  }

  /** Adds work that needs code which few files do, and so has to fetch it. Its file is not read until it is done. */
  waitFor(work: Promise<unknown>): void {
    // Whoever awaits it hears of a failure. If the reading fails first, nobody does.
    (this.root.pending = Promise.all([this.root.pending, work])).catch(() => {});
  }

  /** Runs code that builds part of the model, and gives this place to any complaint that it makes. */
  attempt<T>(build: () => T): T {
    try {
      return build();
    } catch (error) {
      throw error instanceof TilewrightError && error.code === "bad-argument"
        ? this.error("invalid", error.reason)
        : error;
    }
  }

  /** Refuses nesting that is too deep. */
  checkDepth(depth: number, what: string): void {
    const { limits } = this.context;
    if (depth > limits.depth)
      throw this.error("limit", `The depth of ${what} is ${overLimit(limits, "depth")}`);
  }

  error(code: ErrorCode, reason: string): TilewrightError {
    return new TilewrightError(code, reason, this.place);
  }

  warn(code: ErrorCode, reason: string): void {
    this.context.warn(this.error(code, reason));
  }

  /** The error for a value that is missing, or of the wrong kind. */
  mismatch(expected: string): TilewrightError {
    const name = typeof this.#key === "string" ? quote(this.#key) : "This";
    if (this.value === undefined) return this.error("invalid", `${name} is missing.`);
    return this.error("invalid", `${name} must be ${expected}, not ${quote(this.value)}.`);
  }
}

function unpack(packed: unknown): [string, unknown][] | undefined {
  const fields = typeof packed === "string" ? parseJson(packed) : undefined;
  return isFields(fields) ? Object.entries(fields) : undefined;
}

/** The value of some JSON, or undefined if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
