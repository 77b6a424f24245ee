import type { MapImage } from "../core/image.ts";
import type { ObjectTemplate } from "../core/map-object.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { Tileset } from "../core/tileset.ts";

/** How Tiled's formats store cells. In JSON, `csv` is a plain list. */
export type CellEncoding = "csv" | "base64" | "zlib" | "gzip";

/** All that a format may ask of the outside while it writes one file. Formats do no I/O of their own. */
export interface WriteContext {
  /** The encoding for every tile layer, in place of the one that each was read with. */
  readonly encoding: CellEncoding | undefined;
  /** Whether links are left out, so that their layers become plain copies. */
  readonly unlink: boolean;
  /** The hash to store beside a linked layer's copy. */
  linkHash(layer: TileLayer): string | undefined;
  /** The path to write for a location. It is `written`, the path that was read, if that still leads there. */
  refer(location: string, written?: string): string;
  /** Where a path leads that was given in code, for something of the map or of a tileset. */
  locate(reference: string, tileset: Tileset | undefined): string | undefined;
  /** How an image is to be stored: by its path, or by its bytes. Undefined if there is no way, which has been reported. */
  image(image: MapImage): string | Uint8Array | undefined;
  /** Whether a tileset or template has a file that holds it as it is now, or that is about to. */
  hasFile(item: Tileset | ObjectTemplate): boolean;
  /** Reports something that the format can't hold, in words that follow "can't hold". */
  lose(what: string): void;
  /** Reports something that is stored in another way than it was, with nothing lost. */
  warn(reason: string): void;
}
