import { checkFinite } from "../core/errors.ts";
import type { Point, Rect } from "../core/geometry.ts";
import { BlockGrid, materialOfPiece } from "./blocks.ts";
import { type Box, meet, TOUCH, widened } from "./convex.ts";
import { BLOCKING, LADDER, LIQUID, SOLID } from "./part.ts";
import type { Solids } from "./solids.ts";

/** A convex shape on the ground, merged from as many tiles as can be. */
export interface CollisionShape {
  readonly kind: "solid" | "one-way" | "liquid" | "ladder";
  /** Its corners, clockwise. */
  readonly points: readonly Point[];
  /** The height of its layer. */
  readonly z: number;
  /** The height that it rises to. */
  readonly topZ: number;
  /** The sides through which a one-way shape blocks entry. */
  readonly sides: readonly ("top" | "right" | "bottom" | "left")[];
}

const SIDE_NAMES = ["top", "right", "bottom", "left"] as const;

/** The merged shapes whose boxes overlap an area of the ground, or all of them. */
export function shapesIn(solids: Solids, area: Readonly<Rect> | undefined): CollisionShape[] {
  solids.update();
  const { x, y, z, scale } = solids.map;
  const blocks = new BlockGrid(solids);
  const [left, top] = area
    ? [(checkFinite("x", area.x) - x) / scale, (checkFinite("y", area.y) - y) / scale]
    : [0, 0];
  const box: Box | undefined = area && {
    left,
    top,
    right: left + checkFinite("width", area.width) / scale,
    bottom: top + checkFinite("height", area.height) / scale,
  };
  // A whole cell belongs to the block that holds its centre, and so may reach out of that.
  return [...blocks.over(box ? [widened(box, solids.cells.size)] : solids.regions()).values()].flatMap(
    (block) => {
      const pieces = blocks.piecesAround(block, BLOCKING | LIQUID | LADDER);
      const merged = [BLOCKING, LIQUID, LADDER].flatMap((wanted) =>
        blocks.merge(block, pieces, (piece) => materialOfPiece(piece, wanted, false)),
      );
      return merged
        .filter(({ shape }) => !box || meet(widened(shape, -TOUCH), box))
        .map(({ shape, material: { flags, z: low, topZ } }): CollisionShape => ({
          kind: flags & SOLID ? "solid" : flags & LIQUID ? "liquid" : flags & LADDER ? "ladder" : "one-way",
          points: shape.points.map((point) => ({ x: x + point.x * scale, y: y + point.y * scale })),
          z: z + low * scale,
          topZ: z + topZ * scale,
          sides: SIDE_NAMES.filter((_, index) => flags & (1 << index)),
        }));
    },
  );
}
