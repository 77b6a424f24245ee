import type { TilewrightError } from "../../core/errors.ts";
import type { Region } from "../../core/geometry.ts";
import type { ImagePixels } from "../../core/image.ts";
import type { MapFormat, TileMap } from "../../core/tile-map.ts";
import type { CellEncoding } from "../../formats/write-context.ts";
import type { LoadImageOptions } from "../options.ts";
import type { Platform } from "../platform.ts";
import type { Store } from "./store.ts";

/** Stores one file, and rejects if it can't. Locations are as for a `ResourceReader`. */
export type ResourceWriter = (location: string, bytes: Uint8Array) => Promise<void>;

/** What saving and encoding share. The options for reading apply to the files that they need, such as images to embed. */
interface WriteOptions extends Pick<LoadImageOptions, "read" | "root" | "allowNetwork" | "limits"> {
  /**
   * Whether to write even if something is lost: what the format can't hold, or what has changed in a file since it
   * was read. Default: false, so that is an error. A read-only file is refused even so.
   *
   * A save also throws `conflict` or `lossy`, unless it is forced, where:
   * - A tileset's new `location` is a file that already exists.
   * - `updateMap` changed a tileset to match a saved game.
   * - Another file's name differs only in letter case.
   * - The file has layers or cells that were not loaded or exported, or paint on a linked layer's copy.
   *
   * It never overwrites a tileset, template, image or link source of the map with the map itself.
   */
  force?: boolean | undefined;
  /**
   * For `.twmap` and TMX: whether to make one file that needs no other, with its images in it and no links.
   *
   * It takes in no file that is not an image. Tiled does not show an embedded sheet.
   */
  embed?: boolean | undefined;
  /** Whether linked layers are written as plain copies. */
  unlink?: boolean | undefined;
  /**
   * For Tiled's formats: how cells are stored. Default: as they were read, or else `csv`.
   *
   * A new layer takes the encoding of the others. Zstandard is written as `zlib`, with a warning.
   */
  encoding?: CellEncoding | undefined;
  /** Hears of what is stored in another way than it was, and of what `force` leaves out. Default: `console.warn`. */
  onWarning?: ((warning: TilewrightError) => void) | undefined;
}

/**
 * How to save a map. Saving writes UTF-8, and does not change `map.location`.
 *
 * Files:
 * - A file is known by what the disk resolves, so a symbolic link or another letter case leads to the same file.
 * - For a map given as bytes, text or JSON with a `location`, that content counts as what was read. So a saved game is
 *   not written over its level.
 * - On disk, each file is written beside its place and flushed. Then all are renamed, the map last, and keep their
 *   modes. A failed rename is retried for five seconds, and then the earlier files are put back. A crash may leave a
 *   hidden `.tmp` file.
 *
 * What goes where:
 * - Edited tilesets and templates go to their own files if the format is TMX or Tiled JSON. To move a tileset into a
 *   file, assign it a `.tsx` or `.tsj` `location`; to move it into the map, assign `undefined`.
 * - An image with no file, such as a canvas, is embedded in a TMX map, and written beside a JSON map or a tileset file.
 * - Paths that start with `ext:`, `:/` or `//server` stay as written, and a missing tileset keeps its reference.
 * - A tileset that only a template uses is not listed in the map, and class defaults stay in the `.tiled-project`.
 * - From a `.twmap` back to Tiled, a tileset or template is referred to if its file is there and the same. Otherwise it
 *   goes into the map, with a warning.
 *
 * Tiled's formats:
 * - Output follows Tiled's order, spacing, defaults and zlib bytes, and keeps the file's version and line endings. A
 *   file from an old Tiled or another tool takes on today's layout.
 * - A value that loading ignored or respelt, such as a colour by name, is written as it was read until you change it.
 * - In XML, unknown values that can't be attributes go into one, `tilewright-json`. A DOCTYPE is dropped.
 * - In JSON, a class property gets `membertypes` if neither the project nor its values tell its members' types.
 * - A property with a fraction or over 32 bits is written as a `float`. If its class declares an `int`, Tiled truncates
 *   it, and the save warns.
 * - Tiled 1.8 repeats image layers only in TMX. When it saves, it drops list properties, and the members of a class
 *   that its project does not define.
 *
 * Sheets:
 * - If an image has gained or lost rows, the file states the new size.
 * - If an image fits more columns than its tileset has, as after `setImage` or with `keepColumns`, the file numbers the
 *   tiles as Tiled cuts the image. Loading restores their ids, unless a tile of the new columns has been used.
 * - If other maps rely on the ids, through a tileset file or linked layers, or if the image fits fewer columns, the
 *   file keeps the ids and the old width, with a warning. Accept Tiled's offer to adjust the tiles.
 *
 * Layered JSON gets a line for each row of cells. Its comments stay with their key, layer or row, also through a merge
 * or a conversion to another format and back.
 */
export interface SaveOptions extends WriteOptions {
  /** Default: by the extension. `.json` is layered JSON for a map that was loaded from that, and otherwise Tiled's. */
  format?: MapFormat | undefined;
  /**
   * Stores every file, in place of the disk. A browser needs it.
   *
   * The checks before a save then look at each file through your `read`, or else `fetch` or the disk.
   */
  write?: ResourceWriter | undefined;
  /** Other maps that go to their own files in the same save, so that all are written or none is. */
  along?: readonly TileMap[] | undefined;
  /** Is asked about every file before any is written. Throw to refuse one, and then none is. */
  checkWrite?: ((location: string) => void | Promise<void>) | undefined;
}

/**
 * How to encode a map. The file is as `SaveOptions` describes, but edited tilesets and templates go into the map. In
 * Tiled's JSON, an image with no file becomes a data URL, which Tiled does not show.
 */
export interface EncodeOptions extends WriteOptions {
  /** Default: `twmap`. */
  format?: MapFormat | undefined;
  /** For `.twmap`: only the tiles of these cells, with all else that the map has. */
  region?: Readonly<Region> | undefined;
  /** Where the file will be taken to lie, which its paths are relative to. Default: where the map was loaded from. */
  location?: string | URL | undefined;
}

/** What differs between a browser and Node when saving. */
export interface SavePlatform extends Platform {
  /** Undefined where there is none. */
  disk?: Store;
  /** Makes a PNG file of an image that came from none. */
  encodeImage(pixels: ImagePixels): Promise<Uint8Array>;
}
