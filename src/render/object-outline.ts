import type { Point } from "../core/geometry.ts";
import type { MapLayout } from "../core/map-layout.ts";
import type { MapObject } from "../core/map-object.ts";
import { multiply, transformPoint } from "../grid/affine.ts";
import { gridOf } from "../grid/grid-of.ts";
import { placeObject } from "../grid/placement.ts";
import { cornersOf } from "../grid/rect.ts";

/** The line that shows a shape, in the map's picture. A closed shape ends where it began. */
export function outlineOf(layout: MapLayout, object: MapObject): Point[] {
  const { shape, points } = object;
  const placed = placeObject(layout, object);
  // A point is marked upright; other shapes lie on the ground.
  if (shape !== "point") multiply(placed, { ...gridOf(layout).projection, e: 0, f: 0 }, placed);
  const corners = shape === "polygon" || shape === "polyline" ? points : cornersOfShape(object);
  const line = shape === "polyline" ? corners : [...corners, ...corners.slice(0, 1)];
  return line.map(({ x, y }) => transformPoint(placed, x, y));
}

function cornersOfShape({ shape, width, height }: MapObject): Point[] {
  if (shape === "point") return roundedBox(-3, -3, 6, 6, 3, 3);
  // Tiled shows a shape with no size as one of 20 pixels.
  const box =
    width === 0 && height === 0 ? { x: -10, y: -10, width: 20, height: 20 } : { x: 0, y: 0, width, height };
  if (shape === "rectangle") return cornersOf(box);
  const radius = Math.min(box.width, box.height) / 2;
  const [radiusX, radiusY] = shape === "capsule" ? [radius, radius] : [box.width / 2, box.height / 2];
  return roundedBox(box.x, box.y, box.width, box.height, radiusX, radiusY);
}

const STEPS_A_CORNER = 12;

function roundedBox(
  x: number,
  y: number,
  width: number,
  height: number,
  radiusX: number,
  radiusY: number,
): Point[] {
  const centres = cornersOf({
    x: x + radiusX,
    y: y + radiusY,
    width: width - 2 * radiusX,
    height: height - 2 * radiusY,
  });
  return centres.flatMap((centre, corner) =>
    Array.from({ length: STEPS_A_CORNER + 1 }, (_, step) => {
      const angle = ((corner + 2 + step / STEPS_A_CORNER) * Math.PI) / 2;
      return { x: centre.x + radiusX * Math.cos(angle), y: centre.y + radiusY * Math.sin(angle) };
    }),
  );
}
