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
   */
  force?: boolean | undefined;
  /** For `.twmap` and TMX: whether to make one file that needs no other, with its images in it and no links. */
  embed?: boolean | undefined;
  /** Whether linked layers are written as plain copies. */
  unlink?: boolean | undefined;
  /** For Tiled's formats: how cells are stored. Default: as they were read, or else `csv`. */
  encoding?: CellEncoding | undefined;
  /** Hears of what is stored in another way than it was, and of what `force` leaves out. Default: `console.warn`. */
  onWarning?: ((warning: TilewrightError) => void) | undefined;
}

/** How to save a map. */
export interface SaveOptions extends WriteOptions {
  /** Default: by the extension. `.json` is layered JSON for a map that was loaded from that, and otherwise Tiled's. */
  format?: MapFormat | undefined;
  /** Stores every file, in place of the disk. A browser needs it. */
  write?: ResourceWriter | undefined;
  /** Other maps that go to their own files in the same save, so that all are written or none is. */
  along?: readonly TileMap[] | undefined;
  /** Is asked about every file before any is written. Throw to refuse one, and then none is. */
  checkWrite?: ((location: string) => void | Promise<void>) | undefined;
}

/** How to encode a map. */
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
