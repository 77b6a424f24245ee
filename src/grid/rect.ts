import type { Point, Rect } from "../core/geometry.ts";
import { type Affine, transformPoint } from "./affine.ts";

/** A new rectangle with no area. */
export function emptyRect(): Rect {
  return { x: 0, y: 0, width: 0, height: 0 };
}

/** Whether two rectangles share any area. */
export function overlaps(a: Readonly<Rect>, b: Readonly<Rect>): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** The smallest rectangle that holds the points. */
export function boxAround(points: readonly Point[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The corners of a rectangle, clockwise from the top left. */
export function cornersOf({ x, y, width, height }: Readonly<Rect>): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** The box round a rectangle once it is transformed. */
export function boxThrough(transform: Readonly<Affine>, rect: Readonly<Rect>): Rect {
  return boxAround(cornersOf(rect).map(({ x, y }) => transformPoint(transform, x, y)));
}

/** A rectangle with more room on every side. */
export function grown({ x, y, width, height }: Readonly<Rect>, across: number, down = across): Rect {
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}
