import type { Place, TilewrightError } from "../core/errors.ts";
import type { ImageReference, MapImage } from "../core/image.ts";
import type { Limits } from "../core/limits.ts";
import type { Source } from "./source.ts";

/** All that a format may ask of the outside while it reads one map. Formats do no I/O of their own. */
export interface ReadContext {
  readonly limits: Limits;
  /** Whether a sheet keeps the number of columns that its file states, whatever its image's width is now. */
  readonly keepColumns: boolean;
  /** Whether a tileset or template that can't be read is a warning, and an empty one stands in for it. */
  readonly lenient: boolean;
  /** Whether no cells may be left to be decoded when they are first needed. */
  readonly decodesAtOnce?: boolean | undefined;
  warn(warning: TilewrightError): void;
  /** Makes something, such as a tileset, once for all the maps of a load or of a world. `file` is a tileset's own. */
  share<T extends object>(key: string, make: () => Promise<T>, file?: Source): Promise<T>;
  /** Where a path leads that is written in the file at `from`. */
  locate(reference: string, from: Place): string;
  /** Reads and parses another file. The same file always gives the same object. */
  document(reference: string, from: Place, what: string): Promise<Source>;
  /** Loads an image. One that can't be had gives a warning, and has no pixels. */
  image(reference: ImageReference, from: Place): Promise<MapImage>;
  /** Counts cells or layers against their limit, before they are made. */
  spend(what: "cells" | "layers", amount: number, at: Source): void;
}
