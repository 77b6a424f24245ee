import { checkChoice, messageOf, type Place, quote, TilewrightError, warnInConsole } from "../core/errors.ts";
import { DEFAULT_LIMITS, type Limits } from "../core/limits.ts";
import { fetchBytes, fileTooLarge } from "./fetch-bytes.ts";
import { resolveReference, showLocation } from "../core/location.ts";
import type { LoadOptions, ResourceReader } from "./options.ts";
import type { Platform } from "./platform.ts";

/** A file that has been read. */
export interface File {
  location: string;
  bytes: Uint8Array;
}

/** More at once gains nothing, and a large image collection would run out of file handles. */
const MAX_OPEN = 32;

/** The files of one load: each is read once, within the limits, with progress, until the load is stopped. */
export class Files {
  readonly limits: Limits;
  readonly #read: ResourceReader;
  readonly #options: LoadOptions;
  readonly #stop = new AbortController();
  readonly #files = new Map<string, Promise<File>>();
  readonly #waiting: (() => void)[] = [];
  #open = 0;
  #loaded = 0;

  /** `named` holds the locations that the caller gave. */
  constructor(platform: Platform, options: LoadOptions, named: readonly string[]) {
    const given = Object.entries(options.limits ?? {}).filter(([, value]) => value !== undefined);
    for (const [name] of given) checkChoice("a limit", name, Object.keys(DEFAULT_LIMITS));
    this.limits = { ...DEFAULT_LIMITS, ...Object.fromEntries(given) };
    this.#options = options;
    const { root, allowNetwork } = options;
    this.#read =
      options.read ??
      platform.createReader({ root, allowNetwork, named, limits: this.limits, warn: this.warn });
  }

  /** Reports what could be worked round, unless the load has ended. */
  readonly warn = (warning: TilewrightError): void => {
    if (this.#stop.signal.aborted) return;
    (this.#options.onWarning ?? warnInConsole)(warning);
  };

  /** Runs a load. It ends at once if the caller's signal fires, and when it ends so do the reads still under way. */
  async run<T>(load: () => Promise<T>): Promise<T> {
    const { signal } = this.#options;
    signal?.throwIfAborted();
    try {
      return await new Promise<T>((resolve, reject) => {
        signal?.addEventListener("abort", () => reject(signal.reason as Error), {
          signal: this.#stop.signal,
        });
        load().then(resolve, reject);
      });
    } finally {
      this.#stop.abort();
    }
  }

  /** Reads a file that the caller named. */
  async named(location: string, what: string): Promise<File> {
    try {
      return await this.#once([location]);
    } catch (error) {
      throw explain(error, `Can't read the ${what}`, { file: showLocation(location) });
    }
  }

  /** Reads a file that another file refers to. */
  async referenced(reference: string, from: Place, base: string, what: string): Promise<File> {
    const candidates = resolveReference(reference, base);
    try {
      return await this.#once(candidates);
    } catch (error) {
      // Else a stopped load would take an image for missing, and share that with the other maps of its world.
      this.#stop.signal.throwIfAborted();
      const tried =
        candidates.length > 1
          ? " in any folder at or above the map"
          : candidates[0] === reference
            ? ""
            : ` at ${candidates[0]}`;
      throw explain(error, `Can't read the ${what} ${quote(showLocation(reference))}${tried}`, from);
    }
  }

  #once(candidates: readonly string[]): Promise<File> {
    const key = candidates.join("\n");
    let file = this.#files.get(key);
    if (!file) this.#files.set(key, (file = this.#readFirst(candidates)));
    return file;
  }

  async #readFirst(candidates: readonly string[]): Promise<File> {
    if (this.#open === MAX_OPEN) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    else this.#open++;
    let location = candidates[0]!;
    let failure: unknown;
    try {
      for (location of candidates) {
        try {
          return { location, bytes: await this.#readOne(location) };
        } catch (error) {
          failure ??= error;
          if (error instanceof TilewrightError && error.code === "limit") throw error;
        }
      }
      throw failure;
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#open--;
      this.#loaded++;
      if (!this.#stop.signal.aborted)
        this.#options.onProgress?.({ loaded: this.#loaded, total: this.#files.size, location });
    }
  }

  async #readOne(location: string): Promise<Uint8Array> {
    // Lets the caller of #once note this file before it can be reported.
    await Promise.resolve();
    const { signal } = this.#stop;
    signal.throwIfAborted();
    const result: unknown = await (location.startsWith("data:")
      ? fetchBytes(location, {}, this.limits)
      : this.#read(location, { signal }));
    if (result === undefined || result === null)
      throw new TilewrightError("not-found", "the reader returned nothing.");
    const bytes = toBytes(result);
    if (!bytes) throw new Error("the reader must return a Uint8Array");
    if (bytes.length > this.limits.fileBytes) throw fileTooLarge(this.limits);
    return bytes;
  }
}

/** The bytes of a buffer or a view of one, or undefined for anything else. */
export function toBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer ? new Uint8Array(value) : undefined;
}

/** Puts a reader's complaint after what was being tried, and gives it a place. */
export function explain(
  error: unknown,
  attempt: string,
  place: Place,
  fallback: "unreadable" | "bad-image" = "unreadable",
): TilewrightError {
  if (error instanceof TilewrightError)
    return new TilewrightError(error.code, `${attempt}: ${error.reason}`, place);
  const code = (error as { code?: unknown } | undefined)?.code === "ENOENT" ? "not-found" : fallback;
  return new TilewrightError(code, `${attempt}: ${messageOf(error).replace(/\.?$/, ".")}`, place, {
    cause: error,
  });
}
