// A flip or a turn of a tile that may be flipped already.

import {
  FLIP_DIAGONAL,
  FLIP_HORIZONTAL,
  FLIP_VERTICAL,
  flipsOf,
  ROTATE_120,
  withFlips,
} from "../../core/gid.ts";

/** A gid with its picture mirrored. */
export function mirrorGid(gid: number, axis: "horizontal" | "vertical", hexagonal: boolean): number {
  // A hexagon is turned after it is mirrored, so a mirror reverses its turn.
  const upright = hexagonal ? turnHexagon(gid, -2 * sixthsOf(gid)) : gid;
  return (upright ^ (axis === "horizontal" ? FLIP_HORIZONTAL : FLIP_VERTICAL)) >>> 0;
}

/** A gid with its picture turned clockwise: by a quarter, or for a hexagon by a sixth. */
export function turnGid(gid: number, hexagonal: boolean): number {
  if (hexagonal) return turnHexagon(gid, 1);
  const { horizontal, vertical, diagonal, rotate120 } = flipsOf(gid);
  return withFlips(gid, { horizontal: !vertical, vertical: horizontal, diagonal: !diagonal, rotate120 });
}

function sixthsOf(gid: number): number {
  return (gid & FLIP_DIAGONAL ? 1 : 0) + (gid & ROTATE_120 ? 2 : 0);
}

function turnHexagon(gid: number, by: number): number {
  const sixths = (sixthsOf(gid) + by + 6) % 6;
  // Half a turn is both mirrors.
  const half = sixths >= 3 ? FLIP_HORIZONTAL | FLIP_VERTICAL : 0;
  return (((gid & ~(FLIP_DIAGONAL | ROTATE_120)) ^ half) | [0, FLIP_DIAGONAL, ROTATE_120][sixths % 3]!) >>> 0;
}
