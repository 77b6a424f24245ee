import type { Finder } from "../collision/finder.ts";
import { FLOOR } from "../collision/part.ts";
import type { MapPlace, Piece } from "../collision/piece.ts";

/** The layer and the cell or object of the piece, of some kinds, that is nearest to a point of the map's own ground. */
export function placeNear(
  finder: Finder,
  flags: number,
  x: number,
  y: number,
  z?: number,
): MapPlace | undefined {
  const room = finder.solids.cells.size;
  const distanceOf = (piece: Piece): number => {
    const across = Math.max(
      ...piece.part.shape.sides.map(({ nx, ny, reach }) => nx * (x - piece.x) + ny * (y - piece.y) - reach),
    );
    const top = piece.part.flags & FLOOR ? piece.z : piece.topZ;
    return Math.max(0, across) + (z === undefined ? 0 : Math.max(0, piece.z - z, z - top));
  };
  let nearest: Piece | undefined;
  // Of equals, the last is the frontmost layer.
  for (const piece of finder
    .within({ left: x - room, top: y - room, right: x + room, bottom: y + room })
    .list(flags))
    if (!nearest || distanceOf(piece) <= distanceOf(nearest)) nearest = piece;
  return nearest?.place;
}
