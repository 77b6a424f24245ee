import type { Point } from "../../core/geometry.ts";
import type { Convex } from "../convex.ts";
import type { Piece } from "../piece.ts";
import { Blockers, holds } from "./blockers.ts";

/** A point on a wall's face is moved this far off it, in pixels. */
const OFF = 0.01;
const NUDGES = [0, -OFF, OFF].flatMap((y) => [0, -OFF, OFF].map((x) => ({ x, y })));

/**
 * Where one who stands at a point must look from, measured from its cell's centre, if some opaque pieces cut it off from
 * that centre. It is undefined if the centre will do, as it does for one who stands inside a piece.
 */
export function eyeOf(pieces: readonly Piece[], cell: Convex, centre: Point, at: Point): Point | undefined {
  const isHeld = (x: number, y: number): boolean =>
    pieces.some((piece) => holds(piece.part.shape, x - piece.x, y - piece.y));
  const nudge = NUDGES.find(({ x, y }) => !isHeld(at.x + x, at.y + y));
  if (!nudge) return undefined;
  const [x, y] = [at.x + nudge.x, at.y + nudge.y];
  const reaches =
    !isHeld(centre.x, centre.y) && new Blockers(pieces, x, y, cell).isClear(centre.x - x, centre.y - y);
  return reaches ? undefined : { x: x - centre.x, y: y - centre.y };
}
