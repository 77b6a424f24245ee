import {
  loadImage,
  loadMap,
  type LoadOptions,
  type MapImage,
  type MapSource,
  type TileMap,
} from "tilewright";
import { ABSENT, folderOf, type MapRef, type Workspace } from "../workspace/workspace.ts";
import { listing } from "./app.ts";

/** Reads the files that one map needs, and remembers how each was. */
export class MapFiles {
  readonly workspace: Workspace;
  readonly ref: MapRef;
  /** By location, as each was when it was first read or last written. */
  readonly stamps = new Map<string, string>();
  readonly warnings = new Set<string>();

  constructor(workspace: Workspace, ref: MapRef) {
    this.workspace = workspace;
    this.ref = ref;
  }

  readonly read = async (location: string): Promise<Uint8Array> => {
    const note = (stamp: string): unknown => this.stamps.has(location) || this.stamps.set(location, stamp);
    try {
      const { bytes, stamp } = await this.workspace.read(location, this.ref);
      note(stamp);
      return bytes;
    } catch (error) {
      note(ABSENT);
      throw error;
    }
  };

  /** Loads the map itself, or something in its place. */
  load(source: MapSource = this.ref.location, options: LoadOptions = {}): Promise<TileMap> {
    const { keepColumns, project = this.#nearestProject() } = this.workspace.options ?? {};
    return loadMap(source, {
      ...this.ref,
      read: this.read,
      keepColumns,
      project,
      onWarning: ({ message }) => this.warnings.add(message),
      ...options,
    });
  }

  /** Reads an image as it is now. */
  image(location: string): Promise<MapImage> {
    this.stamps.delete(location);
    return loadImage(location, { read: this.read });
  }

  /** The files that are no longer as they were, with their new stamps. */
  async changes(): Promise<Map<string, string>> {
    const known = [...this.stamps];
    const now = await this.workspace.stamps(known.map(([location]) => location));
    // A stamp that we have changed meanwhile is that of our own save.
    const isNews = (location: string, old: string, stamp: string | null | undefined): stamp is string =>
      typeof stamp === "string" && stamp !== old && this.stamps.get(location) === old;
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
