// A tile's collision shapes, as the shape editor sees them: each is a list of corners to drag.

import { MapObject, type MapObjectOptions, type Point } from "tilewright";

type Corners = readonly (readonly [number, number])[];

const polygon = (corners: Corners, width: number, height: number): MapObjectOptions => ({
  points: corners.map(([x, y]) => ({ x: x * width, y: y * height })),
});

/** Shapes to start from, for a tile of some size. */
export const PRESETS: Record<string, (width: number, height: number) => MapObjectOptions> = {
  Box: (width, height) => ({ width, height }),
  "Lower half": (width, height) => ({ y: height / 2, width, height: height / 2 }),
  Ellipse: (width, height) => ({ shape: "ellipse", width, height }),
  "Slope up": (width, height) =>
    polygon(
      [
        [0, 1],
        [1, 0],
        [1, 1],
      ],
      width,
      height,
    ),
  "Slope down": (width, height) =>
    polygon(
      [
        [0, 0],
        [1, 1],
        [0, 1],
      ],
      width,
      height,
    ),
  Diamond: (width, height) =>
    polygon(
      [
        [0.5, 0],
        [1, 0.5],
        [0.5, 1],
        [0, 0.5],
      ],
      width,
      height,
    ),
};

/** A polygon's corners, or two opposite corners of a box, measured from the shape's position. */
export function cornersOf({ points, width, height }: MapObject): readonly Point[] {
  return points.length > 0
    ? points
    : [
        { x: 0, y: 0 },
        { x: width, y: height },
      ];
}

/** From a shape's own space to its tile's pixels. */
export function matrixOf({ x, y, rotation }: MapObject): DOMMatrix {
  return new DOMMatrix().translate(x, y).rotate(rotation);
}

/** A copy of a shape with other corners. A tile's list is replaced, never changed, so that undo sees it. */
export function withCorners(shape: MapObject, corners: readonly Point[]): MapObject {
  const { name, className, x, y, rotation, visible, opacity } = shape;
  const copy = new MapObject({ name, className, shape: shape.shape, x, y, rotation, visible, opacity });
  for (const [key, property] of shape.properties.own()) copy.properties.setTyped(key, property);
  if (shape.points.length > 0) return Object.assign(copy, { points: corners });
  const [a, b] = corners as [Point, Point];
  const origin = matrixOf(shape).transformPoint({ x: Math.min(a.x, b.x), y: Math.min(a.y, b.y) });
  return Object.assign(copy, {
    x: origin.x,
    y: origin.y,
    width: Math.abs(a.x - b.x),
    height: Math.abs(a.y - b.y),
  });
}
