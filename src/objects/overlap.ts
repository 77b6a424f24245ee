import type { Point, Rect } from "../core/geometry.ts";
import { invert, transformPoint } from "../grid/affine.ts";
import { arcCentres, groundOutlineOf, type GroundShape } from "../grid/object-shape.ts";
import { cornersOf } from "../grid/rect.ts";

/** Far more than rounding can move an edge, and far less than anyone means to. In pixels. */
const HAIR = 1e-6;

/**
 * Whether a shape has a part in an area, which may be a single point. As with cells, left and top edges belong to a
 * shape or an area and right and bottom edges don't, so neighbours that only touch never overlap.
 */
export function overlapsArea(shape: GroundShape, area: Readonly<Rect>): boolean {
  const filled = shape.kind !== "line";
  const [x, width] = nudge(area.x, area.width, HAIR, filled);
  // A different step, so that a point on a diagonal edge leaves it too.
  const [y, height] = nudge(area.y, area.height, HAIR * Math.SQRT2, filled);
  const box = { x, y, width, height };
  if (shape.kind === "round") return roundMeets(shape, box);
  const points = groundOutlineOf(shape);
  const crossed = points.some((point, index) =>
    segmentMeets(points[index - 1] ?? (filled ? points.at(-1)! : point), point, box),
  );
  return crossed || (filled && encloses(points, box));
}

/** Moves the ends of a span by a hair, so that the tests below need no care over ties. */
function nudge(start: number, size: number, hair: number, filled: boolean): [number, number] {
  return filled ? [start + hair, Math.max(0, size - 2 * hair)] : [start - hair, Math.max(2 * hair, size)];
}

/** Liang and Barsky's test: the parts of the segment within the box's columns and within its rows must overlap. */
function segmentMeets(from: Point, to: Point, box: Rect): boolean {
  if (Math.max(from.x, to.x) < box.x || Math.min(from.x, to.x) > box.x + box.width) return false;
  if (Math.max(from.y, to.y) < box.y || Math.min(from.y, to.y) > box.y + box.height) return false;
  if (from.x === to.x || from.y === to.y) return true;
  const left = (box.x - from.x) / (to.x - from.x);
  const right = (box.x + box.width - from.x) / (to.x - from.x);
  const top = (box.y - from.y) / (to.y - from.y);
  const bottom = (box.y + box.height - from.y) / (to.y - from.y);
  return Math.min(left, right) <= Math.max(top, bottom) && Math.min(top, bottom) <= Math.max(left, right);
}

/** By the even-odd rule. */
function encloses(polygon: readonly Point[], { x, y }: Point): boolean {
  let inside = false;
  let from = polygon.at(-1)!;
  for (const to of polygon) {
    if (from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y))
      inside = !inside;
    from = to;
  }
  return inside;
}

/** An ellipse or capsule is all that lies within 1 of its spine, once its radii are the units. */
function roundMeets({ box: round, transform }: GroundShape & { kind: "round" }, box: Rect): boolean {
  const centres = arcCentres(round);
  const place = ({ x, y }: Point): Point => transformPoint(transform, x, y);
  if (segmentMeets(place(centres[0]!), place(centres[2]!), box)) return true;

  const inverse = invert(transform);
  const inRadii = ({ x, y }: Point): Point => ({ x: x / round.radiusX, y: y / round.radiusY });
  const start = inRadii(centres[0]!);
  const end = inRadii(centres[2]!);
  const corners = cornersOf(box).map(({ x, y }) => inRadii(transformPoint(inverse, x, y)));
  // Segments that don't cross are nearest at an end of one of them.
  return corners.some((corner, index) => {
    const before = corners.at(index - 1)!;
    return (
      withinOne(corner, start, end) || withinOne(start, before, corner) || withinOne(end, before, corner)
    );
  });
}

function withinOne({ x, y }: Point, from: Point, to: Point): boolean {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const along = ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const part = Math.max(0, Math.min(1, along));
  return (from.x + part * dx - x) ** 2 + (from.y + part * dy - y) ** 2 <= 1;
}
