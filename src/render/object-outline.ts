import type { Point } from "../core/geometry.ts";
import type { MapLayout } from "../core/map-layout.ts";
import type { MapObject } from "../core/map-object.ts";
import { multiply, transformPoint } from "../grid/affine.ts";
import { linearPart, roundBox, roundedCorners } from "../grid/object-shape.ts";
import { placeObject } from "../grid/placement.ts";
import { cornersOf } from "../grid/rect.ts";

/** The line that shows a shape, in the map's picture. A closed shape ends where it began. */
export function outlineOf(layout: MapLayout, object: MapObject): Point[] {
  const { shape, points } = object;
  const placed = placeObject(layout, object);
  // A point is marked upright; other shapes lie on the ground.
  if (shape !== "point") multiply(placed, linearPart(layout), placed);
  const corners = shape === "polygon" || shape === "polyline" ? points : cornersOfShape(object);
  const line = shape === "polyline" ? corners : [...corners, ...corners.slice(0, 1)];
  return line.map(({ x, y }) => transformPoint(placed, x, y));
}

function cornersOfShape({ shape, width, height }: MapObject): Point[] {
  if (shape === "point") return roundedCorners(roundBox("ellipse", { x: -3, y: -3, width: 6, height: 6 }));
  // Tiled shows a shape with no size as one of 20 pixels.
  const box =
    width === 0 && height === 0 ? { x: -10, y: -10, width: 20, height: 20 } : { x: 0, y: 0, width, height };
  if (shape === "rectangle") return cornersOf(box);
  return roundedCorners(roundBox(shape === "capsule" ? shape : "ellipse", box));
}
