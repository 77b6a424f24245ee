import { TileMap, TilewrightError } from "tilewright";
import { isWorldName } from "tilewright/formats";
import { folderOf, type Loader, loaderFor, nameOf } from "./loader.ts";
import type { Drop } from "./local-files.ts";

/** One dropped map or world. It keeps track of what it lacks, so that a later drop can supply that. */
export class LocalMap {
  /** Its path in the first drop. */
  readonly path: string;
  readonly #drops: readonly [Drop, ...Drop[]];
  readonly #onStale: (map: LocalMap) => void;
  /** The locations that each file may be. It is taken for one only if there is no other. */
  readonly #claims = new Map<File, Set<string>>();
  /** The file that each location was last read from. */
  readonly #given = new Map<string, File>();
  readonly #missing = new Set<string>();
  readonly #damaged = new Set<File>();

  /** `drops` may grow. `onStale` is called when a file that it has used turns out to be in doubt, so that it must load again. */
  constructor(drops: readonly [Drop, ...Drop[]], path: string, onStale: (map: LocalMap) => void) {
    this.#drops = drops;
    this.path = path;
    this.#onStale = onStale;
  }

  /** Whether it has met a file that is missing or damaged. */
  get isLacking(): boolean {
    return this.#lacking().length > 0;
  }

  /** Loads it from the files that have been dropped so far. */
  readonly load: Loader = async (request) => {
    const { path } = this;
    const [{ files, projects }] = this.#drops;
    const project = projects.find((each) => path.startsWith(folderOf(each)));
    const beside = [...files.keys()].filter((each) => folderOf(each) === folderOf(path)).map(nameOf);
    const read = (location: string): Promise<Uint8Array> => this.#read(location);
    const loaded = await loaderFor(
      path,
      { read, project },
      beside,
    )(request).catch((error: unknown) => {
      this.#noteFailure(error);
      throw error;
    });
    const { shown } = loaded;
    if (shown instanceof TileMap) this.#noteImages(shown);
    else {
      shown.on("load", ({ map }) => this.#noteImages(map));
      shown.on("error", ({ error }) => this.#noteFailure(error));
    }
    return loaded;
  };

  /** Whether a drop brings something that it lacks, and is not rather another map that has files of the same names. */
  isSuppliedBy({ find, maps }: Drop): boolean {
    const useful = new Set(
      this.#lacking()
        .flatMap((location) => find(location) ?? [])
        .map(topOf),
    );
    if (maps.length === 0) return useful.size > 0;
    if (maps.some((path) => isWorldName(path) || topOf(path) === topOf(this.path))) return false;
    return maps.some((path) => useful.has(topOf(path)));
  }

  /** If a drop has a file with the name of a missing one: why it won't do. */
  whyNot({ files }: Drop): string | undefined {
    const missing = new Map(Array.from(this.#missing, (location) => [nameOf(location), location]));
    const path = [...files.keys()].find((each) => missing.has(nameOf(each)));
    return (
      path &&
      `${path} is from another folder than the missing ${missing.get(nameOf(path))}, so it is not used.`
    );
  }

  #lacking(): string[] {
    const damaged = [...this.#given].filter(
      ([location, file]) => location !== this.path && this.#damaged.has(file),
    );
    return [...this.#missing, ...damaged.map(([location]) => location)];
  }

  async #read(location: string): Promise<Uint8Array> {
    const file = this.#find(location);
    if (!file) {
      this.#missing.add(location);
      const inDoubt = this.#drops.some(({ find }) => find(location, { from: this.path }));
      throw new TilewrightError(
        "not-found",
        inDoubt
          ? `files in several folders have this name, and the ${nameOf(location)} that was given may be another of them. Drop its folder here.`
          : "it is not among the files. Drop it here, or its folder.",
      );
    }
    this.#missing.delete(location);
    this.#given.set(location, file);
    // A browser won't read a file that has changed since it was dropped.
    const bytes = await file.arrayBuffer().catch(() => {
      this.#damaged.add(file);
      throw new TilewrightError("unreadable", "it has changed since it was dropped. Drop it here again.");
    });
    return new Uint8Array(bytes);
  }

  /** The earliest drop that has a sound file gives it, so a later one can't displace what was there. */
  #find(location: string): File | undefined {
    const from = this.path;
    let found: File | undefined;
    for (const { files, find } of this.#drops) {
      const path = find(location, { from });
      if (path === undefined) continue;
      const file = files.get(path)!;
      const rivals = this.#claims.get(file) ?? new Set();
      const [first] = rivals;
      this.#claims.set(file, rivals.add(location));
      if (first !== undefined && this.#given.get(first) === file && !find(first, { from, rivals })) {
        this.#given.delete(first);
        this.#onStale(this);
      }
      if (!find(location, { from, rivals })) continue;
      found = file;
      if (!this.#damaged.has(file)) break;
    }
    return found;
  }

  #noteFailure(error: unknown): void {
    // These errors name the file that refers to the one at fault.
    if (error instanceof TilewrightError && error.code !== "not-found" && error.code !== "unreadable")
      this.#noteDamage(error.file);
  }

  #noteImages(map: TileMap): void {
    const holders = [
      ...map.tilesets.flatMap(({ tileset }) => [tileset, ...tileset.tiles.values()]),
      ...map.allLayers().filter((layer) => layer.type === "image"),
    ];
    for (const { image } of holders) if (image && !image.pixels) this.#noteDamage(image.location);
  }

  #noteDamage(location = ""): void {
    const file = this.#given.get(location);
    if (file) this.#damaged.add(file);
  }
}

/** The file or folder that the user chose, and that a path lies in. */
function topOf(path: string): string {
  return path.split("/", 1)[0]!;
}
