import { checkFinite } from "../core/errors.ts";
import type { Point } from "../core/geometry.ts";
import type { Cast } from "./cast.ts";
import { FLOOR, OPAQUE, SOLID } from "./part.ts";
import type { MapPlace, Piece } from "./piece.ts";

/** A point of the ground, and perhaps a height. */
export interface GroundPoint extends Readonly<Point> {
  readonly z?: number | undefined;
}

/** Where a ray met something. */
export interface RayHit extends MapPlace, Readonly<Point> {
  /** Its height, if the ray had one. */
  readonly z: number | undefined;
  /** From the start of the ray. */
  readonly distance: number;
  /** The unit vector out of the surface; all 0 if the ray started inside it. */
  readonly normal: Readonly<Point> & { readonly z: number };
}

const always = (): boolean => true;

/** The first piece of some kinds on the line between two points. With a height at either end, floors and the heights of blocks count. */
export function castRay(cast: Cast, from: GroundPoint, to: GroundPoint, kinds: number): RayHit | undefined {
  const { map } = cast.solids;
  const { scale } = map;
  const dx = checkFinite("A ray's to.x", to?.x) - checkFinite("A ray's from.x", from?.x);
  const dy = checkFinite("A ray's to.y", to.y) - checkFinite("A ray's from.y", from.y);
  const startZ = from.z ?? to.z;
  const dz =
    startZ === undefined ? 0 : checkFinite("A ray's z", to.z ?? startZ) - checkFinite("A ray's z", startZ);
  const z = ((startZ ?? 0) - map.z) / scale;
  const rise = dz / scale;
  cast.x = (from.x - map.x) / scale;
  cast.y = (from.y - map.y) / scale;
  cast.halfWidth = cast.halfHeight = 0;

  const blocks = kinds === OPAQUE ? always : cast.blocks;

  /** Puts off the ray's entry until it is within the piece's height, and returns whether it ever is. */
  const inHeight = (piece: Piece): boolean => {
    const isFloor = (piece.part.flags & FLOOR) !== 0;
    if (rise === 0) return !isFloor && z >= piece.z && z < piece.topZ && blocks(piece);
    const [atBottom, atTop] = [(piece.z - z) / rise, ((isFloor ? piece.z : piece.topZ) - z) / rise];
    const [first, last] = [Math.min(atBottom, atTop), Math.max(atBottom, atTop)];
    if (last <= 0 || last < cast.enter || first > Math.min(1, cast.leave)) return false;
    if (first < cast.enter && !isFloor) return blocks(piece);
    // Entry from above or below is marked by a normal that no side has.
    Object.assign(cast, { enter: first, enterX: NaN });
    return isFloor || (piece.part.flags & kinds & (SOLID | OPAQUE)) !== 0;
  };
  const flags = kinds | (rise === 0 ? 0 : FLOOR);
  if (!cast.run(dx / scale, dy / scale, flags, startZ === undefined ? blocks : inHeight)) return undefined;

  const { time, normalX, normalY } = cast;
  return {
    x: from.x + dx * time,
    y: from.y + dy * time,
    z: startZ === undefined ? undefined : startZ + dz * time,
    distance: Math.hypot(dx, dy, dz) * time,
    normal: Number.isNaN(normalX) ? { x: 0, y: 0, z: -Math.sign(dz) } : { x: normalX, y: normalY, z: 0 },
    ...cast.hit.place,
  };
}
