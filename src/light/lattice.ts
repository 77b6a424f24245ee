import type { Box } from "../collision/convex.ts";
import type { Point } from "../core/geometry.ts";

/** A rectangle of texels on the map's own ground. Texel (0, 0) has its corner at the ground's origin. */
export interface Lattice {
  /** Texels along a cell. */
  readonly perCell: number;
  /** The size of a texel, in the map's own pixels. */
  readonly step: Readonly<Point>;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** The ground that a lattice covers. */
export function boxOfLattice({ step, left, top, width, height }: Lattice): Box {
  return {
    left: left * step.x,
    top: top * step.y,
    right: (left + width) * step.x,
    bottom: (top + height) * step.y,
  };
}

/** The smallest lattice that covers a box. */
export function latticeOver(box: Box, unit: Readonly<Point>, perCell: number): Lattice {
  const step = { x: unit.x / perCell, y: unit.y / perCell };
  // The allowance keeps a box that was measured from a lattice from gaining a texel.
  const [left, top] = [Math.floor(box.left / step.x + 1e-6), Math.floor(box.top / step.y + 1e-6)];
  const [width, height] = [
    Math.ceil(box.right / step.x - 1e-6) - left,
    Math.ceil(box.bottom / step.y - 1e-6) - top,
  ];
  return { perCell, step, left, top, width, height };
}
