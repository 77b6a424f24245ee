import {
  loadImage,
  loadMap,
  type LoadOptions,
  type MapImage,
  type MapSource,
  type TileMap,
  TilewrightError,
} from "tilewright";
import { shareTilesets } from "../project/shared-tilesets.ts";
import { ABSENT, folderOf, type MapRef, type StampedFile, type Workspace } from "../workspace/workspace.ts";
import { listing } from "./app.ts";

/** Files as they were at one time, by location. Undefined stands for one that could not be read. */
export type KnownFiles = Map<string, StampedFile | undefined>;

/** Reads the files that one map needs, and remembers how each was. */
export class MapFiles {
  readonly workspace: Workspace;
  readonly ref: MapRef;
  /** Each as it was when it was first read or last written. */
  readonly known: KnownFiles = new Map();
  readonly warnings = new Set<string>();
  /** Whether what it loads gets the tilesets that the project's maps share. */
  sharesTilesets = true;
  /** Whether sheets are cut as their files say, even if their images are wider now. */
  keepColumns: boolean | undefined;

  constructor(workspace: Workspace, ref: MapRef) {
    this.workspace = workspace;
    this.ref = ref;
    this.keepColumns = workspace.options?.keepColumns;
  }

  /** Another that reads in the same way, and knows no file yet. */
  afresh(): MapFiles {
    return Object.assign(new MapFiles(this.workspace, this.ref), { keepColumns: this.keepColumns });
  }

  /** Reads a file as it is now. */
  readonly read = async (location: string): Promise<Uint8Array> => {
    let file: StampedFile | undefined;
    try {
      return (file = await this.workspace.read(location, this.ref)).bytes;
    } finally {
      if (!this.known.has(location)) this.known.set(location, file);
    }
  };

  /** A file's stamp when it was read or written, if it has been. */
  stampOf(location: string): string | undefined {
    return this.known.has(location) ? (this.known.get(location)?.stamp ?? ABSENT) : undefined;
  }

  /** Loads the map itself, or something in its place, with the project's shared tilesets. */
  async load(source?: MapSource, options?: LoadOptions): Promise<TileMap> {
    const map = await this.loadAlone(source, options);
    if (this.sharesTilesets) await shareTilesets(map, this);
    return map;
  }

  /** The same, with tilesets of its own, just as the files have them. */
  loadAlone(source: MapSource = this.ref.location, options: LoadOptions = {}): Promise<TileMap> {
    const { project = this.#nearestProject() } = this.workspace.options ?? {};
    return loadMap(source, {
      ...this.ref,
      read: this.read,
      keepColumns: this.keepColumns,
      project,
      onWarning: ({ message }) => this.warnings.add(message),
      ...options,
    });
  }

  /** A way to read some files as they were, and the rest as they are. What it gives is remembered. */
  readerOf(earlier: KnownFiles): (location: string) => Promise<Uint8Array> {
    return async (location) => {
      if (!earlier.has(location)) return this.read(location);
      const file = earlier.get(location);
      if (!this.known.has(location)) this.known.set(location, file);
      if (!file) throw new TilewrightError("not-found", "it is not there.");
      return file.bytes;
    };
  }

  /** Reads an image as it is now. */
  image(location: string): Promise<MapImage> {
    this.known.delete(location);
    return loadImage(location, { read: this.read });
  }

  /** The files that are no longer as they were, with their new stamps. */
  async changes(): Promise<Map<string, string>> {
    const known = Array.from(this.known.keys(), (location) => [location, this.stampOf(location)!] as const);
    const now = await this.workspace.stamps(known.map(([location]) => location));
    // A stamp that we have changed meanwhile is that of our own save.
    const isNews = (location: string, old: string, stamp: string | null | undefined): stamp is string =>
      typeof stamp === "string" && stamp !== old && this.stampOf(location) === old;
    return new Map(
      known.flatMap(([location, old], index) => {
        const stamp = now[index];
        return isNews(location, old, stamp) ? [[location, stamp] as const] : [];
      }),
    );
  }

  #nearestProject(): string | undefined {
    return listing
      .peek()
      .project.map((path) => this.workspace.root + path)
      .filter((location) => this.ref.location.startsWith(folderOf(location)))
      .toSorted((a, b) => folderOf(b).length - folderOf(a).length)[0];
  }
}
