export const FLIP_HORIZONTAL = 0x80000000;
export const FLIP_VERTICAL = 0x40000000;
export const FLIP_DIAGONAL = 0x20000000;
export const ROTATE_120 = 0x10000000;
/** The bits of a gid that name the tile. */
export const ID_MASK = 0x0fffffff;

/** How a tile is flipped. The diagonal flip is applied first. */
export interface Flips {
  /** Mirrored left to right. */
  horizontal: boolean;
  /** Mirrored top to bottom. */
  vertical: boolean;
  /** x and y swapped. On a hexagonal map: turned 60 degrees clockwise. */
  diagonal: boolean;
  /** On a hexagonal map: turned 120 degrees clockwise. Ignored elsewhere. */
  rotate120: boolean;
}

/**
 * Gives a gid exactly these flips. With none, it strips them.
 *
 * @example layer.set(3, 4, withFlips(12, { horizontal: true }));
 */
export function withFlips(gid: number, flips: Partial<Flips> = {}): number {
  const bits =
    (flips.horizontal ? FLIP_HORIZONTAL : 0) |
    (flips.vertical ? FLIP_VERTICAL : 0) |
    (flips.diagonal ? FLIP_DIAGONAL : 0) |
    (flips.rotate120 ? ROTATE_120 : 0);
  return ((gid & ID_MASK) | bits) >>> 0;
}

/** Reads the flips in the top four bits of a gid. */
export function flipsOf(gid: number): Flips {
  return {
    horizontal: (gid & FLIP_HORIZONTAL) !== 0,
    vertical: (gid & FLIP_VERTICAL) !== 0,
    diagonal: (gid & FLIP_DIAGONAL) !== 0,
    rotate120: (gid & ROTATE_120) !== 0,
  };
}

/** Whether a value can be stored in a cell: a whole number that fits 32 bits, unsigned. */
export function isGid(value: unknown): value is number {
  return typeof value === "number" && value >>> 0 === value;
}
