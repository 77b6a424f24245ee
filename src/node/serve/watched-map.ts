import { unwatchFile, watchFile } from "node:fs";
import path from "node:path";
import { messageOf, TilewrightError } from "../../core/errors.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { loadWorldOn } from "../../io/load-world.ts";
import { isUrl } from "../../core/location.ts";
import type { LoadOptions } from "../../io/options.ts";
import type { Platform } from "../../io/platform.ts";
import { inspectFile } from "../../io/world-file.ts";
import { loadLevelOn } from "../../io/world-level.ts";
import type { LoadWorldOptions } from "../../io/world-options.ts";
import type { World } from "../../world/world.ts";
import { nodePlatform } from "../platform.ts";
import { findOnDisk } from "../find-file.ts";
import { guardedPlatform } from "./guarded-platform.ts";

/** How to read what is watched. */
export interface WatchOptions extends LoadOptions, Pick<LoadWorldOptions, "world"> {}

/** One reading of a map or a world, with every file that it needed. */
export interface MapReading {
  /** For one map of a Tiled world, it is that map's. */
  location: string;
  /** The level to show, if it is one of an LDtk project. */
  level?: string | undefined;
  /** If it is a whole world: its name, the names of its maps, among which patterns find theirs, and its project's worlds. */
  world?: { name: string; files: string[]; choices: readonly string[] } | undefined;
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

/** A map or a world on disk that is read again whenever it, or a file that it needs, changes. */
export class WatchedMap {
  /** Called when there is a new reading. */
  onChange: (() => void) | undefined;
  /** The latest reading. It never rejects. */
  reading: Promise<MapReading>;
  readonly #location: string;
  readonly #options: WatchOptions;
  readonly #watched = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(location: string, options: WatchOptions) {
    this.#location = nodePlatform.absolute(location);
    this.#options = options;
    this.reading = this.#read();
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
      this.reading = this.reading.then(() => this.#read());
      this.onChange?.();
    }, SETTLE_MILLISECONDS);
  };

  async #read(): Promise<MapReading> {
    const reading: MapReading = { location: this.#location, warnings: [], files: new Map() };
    let project: string | undefined;
    const guarded = guardedPlatform(path.dirname(this.#location));
    const recording: Platform = {
      ...nodePlatform,
      findProject: async (map, root) => (project = await guarded.findProject?.(map, root)),
      listBeside: async (file, root) => {
        // A folder changes when a map is added to it.
        this.#watch(path.dirname(file));
        return nodePlatform.listBeside?.(file, root);
      },
      createReader: (setup) => {
        const read = guarded.createReader(setup);
        return async (location, options) => {
          this.#watch(location);
          try {
            const bytes = await read(location, options);
            reading.files.set(location, bytes);
            if (!isUrl(location)) this.#watch((await findOnDisk(location)) ?? location);
            return bytes;
          } catch (error) {
            reading.files.set(location, messageOf(error));
            throw error;
          }
        };
      },
    };
    const onWarning = ({ message }: Error): void => void reading.warnings.push(message);
    const options = { ...this.#options, decodeImages: false, onWarning };
    const note = (map: TileMap): void => {
      if (map.customTypes.length > 0)
        reading.project ??=
          typeof options.project === "string" ? nodePlatform.absolute(options.project) : project;
    };
    try {
      const { kind } = await inspectFile(recording, this.#location, options);
      if (kind === "map" || options.level !== undefined) {
        const map = await loadLevelOn(recording, this.#location, options);
        note(map);
        if (kind === "world") reading.location = map.location!;
        else reading.level = options.level;
      } else {
        const world = await loadWorldOn(recording, this.#location, options);
        await visitMaps(world, note, onWarning);
        // The page offers the other worlds too, so it needs their files. It finds their faults for itself.
        for (const name of world.projectWorlds.filter((each) => each !== world.name))
          await loadWorldOn(recording, this.#location, { ...options, world: name, onWarning: ignore }).then(
            (other) => visitMaps(other, ignore, ignore),
            ignore,
          );
        const files = world.entries.map(({ name }) => name).filter((name) => !/[/\\]/.test(name));
        reading.world = { name: world.name, files: [...new Set(files)], choices: world.projectWorlds };
      }
    } catch (error) {
      reading.error = error;
    }
    return reading;
  }

  #watch(location: string): void {
    if (this.#closed || isUrl(location) || this.#watched.has(location)) return;
    watchFile(location, { interval: POLL_MILLISECONDS }, this.#onFile);
    this.#watched.add(location);
  }
}

/** Reads each map of a world in turn. The rest are worth seeing, though one is broken. */
async function visitMaps(
  world: World,
  onMap: (map: TileMap) => void,
  onFault: (error: TilewrightError) => void,
): Promise<void> {
  for (const entry of world.entries) {
    await world.load(entry).then(onMap, (error: unknown) => {
      if (!(error instanceof TilewrightError)) throw error;
      onFault(error);
    });
    world.unload(entry);
  }
}

function ignore(): void {}
