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

/**
 * What a map can be loaded from: a URL or path, the bytes or the text of a file, or JSON that is already parsed.
 *
 * A string is a file's text if it starts with `{` or `<`, or has several lines. Bytes may be UTF-8 or UTF-16, with or
 * without a byte-order mark, or any encoding that an XML declaration names. Other bytes are read as Windows-1252.
 *
 * Paths in a file:
 * - Backslashes, spaces, `#`, `%` and accents need no escaping.
 * - On disk, a leading slash means the nearest folder, at or above the file, under which the path exists.
 * - On disk, a path in the wrong letter case is still found, with a warning even if the disk ignores case.
 * - `//server/share` and `\\server\share` name a Windows share. In a map from a URL, the first names a host.
 *
 * Tiled's files:
 * - Cells may be XML, CSV or base64, plain or with zlib, gzip or zstd. A cell of -1 is empty, and is saved as 0.
 * - Colours may be in any form that Tiled reads, such as `red` or `#aarrggbb`. They become CSS hex.
 * - Terrains and Wang sets from before Tiled 1.5 are converted as Tiled converts them.
 * - A template's tileset is added to the map if the map lacks it.
 * - The `.js` export opens, as does JSON in a wrapper such as `const level = { … };`. The script is never run, and a
 *   save to the same file keeps the wrapper.
 *
 * Only layered JSON may have comments and trailing commas. Its unknown keys give a warning and have no effect. A
 * `.twmap` has every block checked before the load ends. In a page, a layer of more than four 256x256 regions is
 * decoded as it is touched, so wrong cells under a right checksum throw only then.
 */
export type MapSource = string | URL | Uint8Array | ArrayBuffer | object;

/** How to load an image. */
export interface LoadImageOptions {
  /** Reads every file, in place of `fetch` or the disk. */
  read?: ResourceReader | undefined;
  /** Stops the load, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Limits to use in place of the defaults. */
  limits?: Partial<Limits> | undefined;
  /** In Node: a folder outside which nothing is read, symbolic links included. Only ordinary files are read. */
  root?: string | undefined;
  /**
   * In Node: whether a map may make us fetch URLs, beyond the origin that it came from. Default: false.
   *
   * It also allows Windows shares on other machines than the map's. Without it, a map from a URL follows no redirects.
   * Such a map never reads from the disk.
   */
  allowNetwork?: boolean | undefined;
}

/** How to load a map. An option that is not listed here is an error. */
export interface LoadOptions extends LoadImageOptions {
  /**
   * For bytes, text or parsed JSON: the URL or path of the map, against which the paths in it are resolved.
   *
   * Default: the page, or the current folder.
   */
  location?: string | URL | undefined;
  /** Images that are already loaded, by their path as the map writes it, their resolved location or their file name. */
  images?: Readonly<Record<string, ImagePixels | MapImage>> | undefined;
  /** With false, images are only measured: enough for a server, but the map draws no tiles. Default: true. */
  decodeImages?: boolean | undefined;
  /**
   * The `.tiled-project` that gives classes their defaults: its URL or path, or its parsed JSON. In Node the
   * default is the nearest one at or above the map; false reads none.
   *
   * With your own `read`, there is no default. A project's `objectTypesFile` is read too, and each type becomes a class
   * in `map.customTypes`; if that file is missing or damaged, the map loads with a warning. The option may also name a
   * file of object types itself, as XML or JSON.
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
