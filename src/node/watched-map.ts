import { unwatchFile, watchFile } from "node:fs";
import { messageOf } from "../core/errors.ts";
import { loadMapOn } from "../io/load.ts";
import { isUrl } from "../io/location.ts";
import type { LoadOptions } from "../io/options.ts";
import type { Platform } from "../io/platform.ts";
import { nodePlatform } from "./platform.ts";
import { findOnDisk } from "./reader.ts";

/** One reading of a map, with every file that it needed. */
export interface Snapshot {
  readonly location: string;
  /** The Tiled project that gave it types, if any. */
  project?: string | undefined;
  /** Why it could not be read, if it could not. */
  error?: unknown;
  readonly warnings: string[];
  /** By location: the bytes, or why they could not be had. */
  readonly files: Map<string, Uint8Array | string>;
}

/** Polling sees a file that is replaced by a rename, as editors save, and one that does not exist yet. */
const POLL_MILLISECONDS = 200;
/** A save often touches several files. */
const SETTLE_MILLISECONDS = 50;

/** A map on disk that is read again whenever it, or a file that it needs, changes. */
export class WatchedMap {
  /** Called when there is a new snapshot. */
  onChange: (() => void) | undefined;
  /** The latest reading. It never rejects. */
  snapshot: Promise<Snapshot>;
  readonly #location: string;
  readonly #options: LoadOptions;
  readonly #watched = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(location: string, options: LoadOptions) {
    this.#location = nodePlatform.absolute(location);
    this.#options = options;
    this.snapshot = this.#read();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    for (const file of this.#watched) unwatchFile(file, this.#onFile);
  }

  readonly #onFile = (now: { ino: number }, before: { ino: number }): void => {
    // Node also reports, once, that a missing file is missing.
    if (now.ino === 0 && before.ino === 0) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.snapshot = this.snapshot.then(() => this.#read());
      this.onChange?.();
    }, SETTLE_MILLISECONDS);
  };

  async #read(): Promise<Snapshot> {
    const snapshot: Snapshot = { location: this.#location, warnings: [], files: new Map() };
    const recording: Platform = {
      ...nodePlatform,
      findProject: async (map, root) => (snapshot.project = await nodePlatform.findProject?.(map, root)),
      createReader: (setup) => {
        const read = nodePlatform.createReader(setup);
        return async (location, options) => {
          this.#watch(location);
          try {
            const bytes = await read(location, options);
            snapshot.files.set(location, bytes);
            if (!isUrl(location)) this.#watch((await findOnDisk(location)) ?? location);
            return bytes;
          } catch (error) {
            snapshot.files.set(location, messageOf(error));
            throw error;
          }
        };
      },
    };
    try {
      const onWarning = ({ message }: Error): void => void snapshot.warnings.push(message);
      const map = await loadMapOn(recording, this.#location, {
        ...this.#options,
        decodeImages: false,
        onWarning,
      });
      if (map.customTypes.length === 0) snapshot.project = undefined;
    } catch (error) {
      snapshot.error = error;
    }
    return snapshot;
  }

  #watch(location: string): void {
    if (this.#closed || isUrl(location) || this.#watched.has(location)) return;
    watchFile(location, { interval: POLL_MILLISECONDS }, this.#onFile);
    this.#watched.add(location);
  }
}
