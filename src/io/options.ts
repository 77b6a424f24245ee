import type { TilewrightError } from "../core/errors.ts";
import type { Region } from "../core/geometry.ts";
import type { ImagePixels, MapImage } from "../core/image.ts";
import type { Limits } from "../core/limits.ts";

/**
 * Gives the bytes of one file, and rejects if it can't. Locations are of the kind that the map was named by:
 * URLs if it was a URL, and plain paths with forward slashes if it was a path.
 */
export type ResourceReader = (location: string, options: { signal: AbortSignal }) => Promise<Uint8Array>;

/** How far a load has come, in files. The total grows as files turn out to need others. */
export interface LoadProgress {
  loaded: number;
  total: number;
  /** The file that has just arrived. */
  location: string;
}

/** What a map can be loaded from: a URL or path, the bytes or the text of a file, or JSON that is already parsed. */
export type MapSource = string | URL | Uint8Array | ArrayBuffer | object;

/** How to load an image. */
export interface LoadImageOptions {
  /** Reads every file, in place of `fetch` or the disk. */
  read?: ResourceReader | undefined;
  /** Stops the load, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Limits to use in place of the defaults. */
  limits?: Partial<Limits> | undefined;
  /** In Node: a folder outside which nothing is read, symbolic links included. */
  root?: string | undefined;
  /** In Node: whether a map may make us fetch URLs, beyond the origin that it came from. Default: false. */
  allowNetwork?: boolean | undefined;
}

/** How to load a map. */
export interface LoadOptions extends LoadImageOptions {
  /** For bytes, text or parsed JSON: the URL or path of the map, against which the paths in it are resolved. */
  location?: string | URL | undefined;
  /** Images that are already loaded, by their path as the map writes it, their resolved location or their file name. */
  images?: Readonly<Record<string, ImagePixels | MapImage>> | undefined;
  /** With false, images are only measured: enough for a server that never draws. Default: true. */
  decodeImages?: boolean | undefined;
  /**
   * The `.tiled-project` that gives classes their defaults: its URL or path, or its parsed JSON. In Node the
   * default is the nearest one at or above the map; false reads none.
   */
  project?: string | URL | object | false | undefined;
  /** Whether a sheet whose image has changed width keeps the columns that it was saved with. Default: false, as Tiled draws it. */
  keepColumns?: boolean | undefined;
  /** In an LDtk project: the level to load, by its name or its iid. Default: the first. */
  level?: string | undefined;
  /** Only these layers or groups, by name. In a `.twmap` the others are not even decoded. */
  layers?: readonly string[] | undefined;
  /** Only the tiles of these cells. In a `.twmap`, parts that lie elsewhere are not even decoded. */
  region?: Readonly<Region> | undefined;
  /** With false, linked layers keep the copies that the file has, and their sources are not read. Default: true. */
  links?: boolean | undefined;
  /** Hears of each file that arrives. */
  onProgress?: ((progress: LoadProgress) => void) | undefined;
  /** Hears of what was wrong but could be worked round, such as a missing image. Default: `console.warn`. */
  onWarning?: ((warning: TilewrightError) => void) | undefined;
}

/** The options that say which part of a file is to be loaded. */
export type Excerpt = Pick<LoadOptions, "level" | "layers" | "region" | "links">;
