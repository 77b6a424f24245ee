/**
 * How much one load or picture may take. Going past a limit is an error, raised before allocating.
 *
 * Decompression stops at the size that a layer declares. These limits are fixed:
 *
 * - Columns and rows lie within 2^29 of the origin.
 * - One `fill` or `read` covers at most 2^28 cells.
 * - A class holds at most 100,000 values.
 * - A world has at most 65,536 maps and 256 patterns.
 * - A side of a PNG picture is at most 1,000,000 pixels.
 */
export interface Limits {
  /** Bytes in one file, and in the JSON and images that a `.twmap` unpacks to. Default: 256 MiB. */
  fileBytes: number;
  /**
   * Decoded cells in one map, over all its layers. Default: 2^28.
   *
   * A strip longer than 256 cells counts as at least 16 cells thick.
   */
  cells: number;
  /** Layers in one map, groups included. Default: 4,096. */
  layers: number;
  /** Nesting of groups and property values, and length of reference chains. Default: 64. */
  depth: number;
  /** Pixels along one side of an image. Default: 16,384. */
  imageSide: number;
  /** Pixels in one rendered picture. Default: 2^28. */
  picturePixels: number;
}

/** The limits that apply unless the caller gives others. */
export const DEFAULT_LIMITS: Readonly<Limits> = {
  fileBytes: 256 * 2 ** 20,
  cells: 2 ** 28,
  layers: 4096,
  depth: 64,
  imageSide: 16384,
  picturePixels: 2 ** 28,
};

/** The end of a message about a limit: its value, and how to raise it. */
export function overLimit(limits: Limits, name: keyof Limits): string {
  return `over the limit of ${limits[name].toLocaleString("en-US")}. If that is intended, raise limits.${name}.`;
}

/** iOS refuses a canvas with more pixels. An image may have more, so whatever copies one does that in parts. */
export const MAX_CANVAS_PIXELS = 2 ** 24;
