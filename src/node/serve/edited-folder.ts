import { createHash } from "node:crypto";
import { lstat, readFile, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { messageOf, TilewrightError } from "../../core/errors.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { textOf } from "../../formats/document.ts";
import { kindOfBytes } from "../../formats/kind/by-bytes.ts";
import { isAmbiguous, isWritableAs } from "../../formats/kind/by-name.ts";
import { parseJson } from "../../formats/source.ts";
import { wrapperOf } from "../../formats/tiled/script.ts";
import { loadMapOn } from "../../io/load.ts";
import { isUrl } from "../../core/location.ts";
import type { LoadOptions, ResourceReader } from "../../io/options.ts";
import type { Platform } from "../../io/platform.ts";
import { externalsOf } from "../../io/save/own-files.ts";
import { readForWriting, writeAtomically } from "../atomic-write.ts";
import { findOnDisk, isInside } from "../find-file.ts";
import { guardedPlatform, liesUnder } from "./guarded-platform.ts";

/** The map, or the level of it, that a file is wanted for. */
export interface Opened {
  readonly location: string;
  readonly level?: string | undefined;
}

/** The stamp of a file that is not there. */
const ABSENT = "";

/** A folder of maps, with the rules for what an editor may read and write. A file's stamp is a digest of its bytes. */
export class EditedFolder {
  readonly #folder: string;
  readonly #options: LoadOptions;
  readonly #platform: Platform;
  readonly #read: ResourceReader;
  /** What the maps that were opened refer to, or tried to. */
  readonly #referred = new Set<string>();
  readonly #scans = new Map<string, Promise<void>>();
  readonly #stamps = new Map<string, { signature: string; stamp: string }>();
  #writing: Promise<unknown> = Promise.resolve();

  /** `folder` is absolute. */
  constructor(folder: string, options: LoadOptions) {
    const { root, allowNetwork, project } = options;
    this.#folder = folder;
    this.#options = options;
    this.#platform = guardedPlatform(folder);
    const named = typeof project === "string" ? [folder, project] : [folder];
    for (const location of named) this.#referred.add(location);
    this.#read = this.#platform.createReader({
      root,
      allowNetwork,
      named,
      limits: DEFAULT_LIMITS,
      warn() {},
    });
  }

  /** Reads a file of the folder, or one elsewhere that a map of the folder refers to. */
  async read(location: string, opened: Opened | undefined): Promise<{ bytes: Uint8Array; stamp: string }> {
    if (!(await this.#mayRead(location)) && opened) await this.#scan(opened);
    if (!(await this.#mayRead(location)))
      throw new TilewrightError("forbidden", "it lies outside the folder, and no open map refers to it.");
    const bytes = await this.#read(location, { signal: new AbortController().signal });
    return { bytes, stamp: stampOf(bytes) };
  }

  /** A file's stamp as it is now. Undefined if that is not for us to tell, or can't be told. */
  async stamp(location: string): Promise<string | undefined> {
    if (isUrl(location) || !(await this.#mayRead(location))) return undefined;
    try {
      const info = await stat((await findOnDisk(location)) ?? location).catch(() => undefined);
      const signature = info ? `${info.ino} ${info.size} ${info.mtimeMs} ${info.ctimeMs}` : "";
      let known = this.#stamps.get(location);
      if (known?.signature !== signature)
        this.#stamps.set(
          location,
          (known = { signature, stamp: (await this.read(location, undefined)).stamp }),
        );
      return known.stamp;
    } catch (error) {
      return error instanceof TilewrightError && error.code === "forbidden" ? undefined : ABSENT;
    }
  }

  /** Throws if a file lies where none is written, or is read-only. */
  async checkWrite(location: string): Promise<void> {
    await readForWriting(await this.#placeFor(location)).catch((error: unknown) => {
      throw forbidden(`${messageOf(error)}.`);
    });
  }

  /** Writes a file if its stamp is the one expected, and returns its new stamp; undefined if it had another. */
  write(location: string, bytes: Uint8Array, expected: string): Promise<string | undefined> {
    const task = async (): Promise<string | undefined> => {
      const file = await this.#placeFor(location);
      const kind = kindOfBytes(bytes);
      if (!isWritableAs(location, kind) || !isWritableAs(file, kind))
        throw forbidden("Only maps, tilesets, templates and images are written, under their own extensions.");
      const info = await stat(file).catch(() => undefined);
      if (info && !info.isFile()) throw forbidden("Something of that name is there, and it is not a file.");
      const old = info && (await readFile(file));
      if (old && isAmbiguous(file) && !kindOfBytes(old))
        throw forbidden("A file of that name is there, and it is not part of a map.");
      if (/\.js$/i.test(file) && !(old && (await isSameScript(old, bytes))))
        throw forbidden("Of a script, only the map in it is written.");
      if ((old ? stampOf(old) : ABSENT) !== expected) return undefined;
      await writeAtomically(file, bytes);
      return stampOf(bytes);
    };
    // One at a time, so that two pages can't both find the stamp that they expect.
    const result = this.#writing.then(task);
    this.#writing = result.catch(() => undefined);
    return result;
  }

  async #mayRead(location: string): Promise<boolean> {
    if (this.#referred.has(location)) return true;
    if (isUrl(location) || !path.isAbsolute(location) || !isInside(this.#folder, path.resolve(location)))
      return false;
    return (await findOnDisk(location).catch(() => "")) === undefined || liesUnder(this.#folder, location);
  }

  /** Loads a map of the folder, to learn what it refers to. */
  async #scan({ location, level }: Opened): Promise<void> {
    if (!(await liesUnder(this.#folder, location))) return;
    const recording: Platform = {
      ...this.#platform,
      createReader: (setup) => {
        const read = this.#platform.createReader(setup);
        return (each, options) => {
          this.#referred.add(each);
          return read(each, options);
        };
      },
    };
    const options = {
      ...this.#options,
      level,
      project: false,
      decodeImages: false,
      lenient: true,
      onWarning() {},
    } as const;
    const key = `${location}\n${level}`;
    if (!this.#scans.has(key)) {
      const scan = loadMapOn(recording, location, options).then(
        // A `.twmap` reads none of its tilesets' files until it is saved.
        (map) => externalsOf(map).forEach((each) => this.#referred.add(each.location)),
        () => undefined,
      );
      this.#scans.set(
        key,
        scan.finally(() => this.#scans.delete(key)),
      );
    }
    await this.#scans.get(key);
  }

  /** Where a write to a location would land, once symbolic links are followed. Throws unless that is under the folder. */
  async #placeFor(location: string): Promise<string> {
    const outside = forbidden(`It lies outside the folder that is being edited, ${this.#folder}.`);
    if (isUrl(location) || !path.isAbsolute(location) || !isInside(this.#folder, path.resolve(location)))
      throw outside;
    let there = (await findOnDisk(path.resolve(location))) ?? path.resolve(location);
    const rest: string[] = [];
    for (; !(await lstat(there).catch(() => undefined)); there = path.dirname(there))
      rest.unshift(path.basename(there));
    // A link that leads nowhere has no real path.
    const real = await realpath(there).catch(() => Promise.reject(outside));
    const [top, file] = [await realpath(this.#folder), path.join(real, ...rest)];
    if (!isInside(top, file)) throw outside;
    if (
      path
        .relative(top, file)
        .split(path.sep)
        .some((name) => name.startsWith(".") || name === "node_modules")
    )
      throw forbidden("Hidden files and node_modules are not written.");
    return file;
  }
}

/** Whether some bytes are JSON within the same code as Tiled's JavaScript export has round its own. */
async function isSameScript(old: Uint8Array, bytes: Uint8Array): Promise<boolean> {
  const [[before, after] = [], text] = [wrapperOf(await textOf(old)), await textOf(bytes)];
  if (before === undefined || !text.startsWith(before) || !text.endsWith(after!)) return false;
  return parseJson(text.slice(before.length, text.length - after!.length)) !== undefined;
}

function stampOf(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("base64url").slice(0, 22);
}

function forbidden(reason: string): TilewrightError {
  return new TilewrightError("forbidden", reason);
}
