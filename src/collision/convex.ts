import type { Point } from "../core/geometry.ts";
import type { Box } from "../objects/box-grid.ts";

export type { Box };

/** Things that are no farther apart than this, in pixels, touch. It is far above rounding errors, and far below sight. */
export const TOUCH = 1e-5;

/** A new box that holds nothing. */
export function emptyBox(): Box {
  return { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
}

/** Grows a box to hold another. */
export function include(box: Box, { left, top, right, bottom }: Box): Box {
  box.left = Math.min(box.left, left);
  box.top = Math.min(box.top, top);
  box.right = Math.max(box.right, right);
  box.bottom = Math.max(box.bottom, bottom);
  return box;
}

/** The box round some points. */
export function boxOf(points: readonly Point[]): Box {
  const box = emptyBox();
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/** A box with more room on every side. */
export function widened({ left, top, right, bottom }: Box, room: number): Box {
  return { left: left - room, top: top - room, right: right + room, bottom: bottom + room };
}

/** Whether two boxes overlap or touch. */
export function meet(a: Box, b: Box): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/** Whether two boxes share more than an edge. */
export function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** What is left of some boxes once another is cut out. */
export function without(boxes: Box[], hole: Box): Box[] {
  return boxes.flatMap((box) => {
    const [top, bottom] = [Math.max(box.top, hole.top), Math.min(box.bottom, hole.bottom)];
    if (top >= bottom || hole.left >= box.right || hole.right <= box.left) return [box];
    return [
      { ...box, bottom: top },
      { ...box, top: bottom },
      { left: box.left, top, right: hole.left, bottom },
      { left: hole.right, top, right: box.right, bottom },
    ].filter((rest) => rest.left < rest.right && rest.top < rest.bottom);
  });
}

/** The corners of a box, clockwise from the top left. */
export function cornersOfBox({ left, top, right, bottom }: Box): Point[] {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

/** A polygon's area: above 0 if it runs clockwise on the screen. */
export function areaOf(points: readonly Point[]): number {
  const { x, y } = points[0] ?? { x: 0, y: 0 };
  let sum = 0;
  for (let index = 2; index < points.length; index++) {
    const a = points[index - 1]!;
    const b = points[index]!;
    sum += (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
  }
  return sum / 2;
}

/** `Math.hypot`, which is slow, and is not needed for the level and upright sides that most shapes have. */
function lengthOf(dx: number, dy: number): number {
  return dx === 0 || dy === 0 ? Math.abs(dx + dy) : Math.hypot(dx, dy);
}

/** One side of a convex polygon. Points inside have `nx * x + ny * y < reach`. */
export interface ConvexSide {
  readonly nx: number;
  readonly ny: number;
  readonly reach: number;
}

const NO_PLANES = new Float64Array(0);

/** A convex polygon. Like a cell, it holds its left and top edges, and not its right and bottom ones. */
export class Convex implements Box {
  /** Clockwise. */
  readonly points: readonly Point[];
  /** Side `i` runs from point `i` to the next. */
  readonly sides: readonly ConvexSide[];
  /** The same as `nx`, `ny` and `reach` in a row, for the loops that must make no garbage. A box has none. */
  readonly planes: Float64Array;
  // Fields that start as undefined make garbage in queries.
  readonly left: number = 0;
  readonly top: number = 0;
  readonly right: number = 0;
  readonly bottom: number = 0;
  /** Whether it fills its box. */
  readonly isBox: boolean;

  constructor(points: readonly Point[]) {
    this.points = points = areaOf(points) < 0 ? points.toReversed() : points;
    this.sides = points.map(({ x, y }, index) => {
      const next = points[(index + 1) % points.length]!;
      const length = lengthOf(next.x - x, next.y - y);
      const nx = (next.y - y) / length + 0;
      const ny = (x - next.x) / length + 0;
      return { nx, ny, reach: nx * x + ny * y };
    });
    ({ left: this.left, top: this.top, right: this.right, bottom: this.bottom } = boxOf(points));
    this.isBox = this.sides.every(({ nx, ny }) => nx * ny === 0);
    this.planes = this.isBox
      ? NO_PLANES
      : Float64Array.from(this.sides.flatMap(({ nx, ny, reach }) => [nx, ny, reach]));
  }
}

/** What is left of a convex polygon on the inner side of a line. */
export function cutAt(points: readonly Point[], { nx, ny, reach }: ConvexSide): Point[] {
  const kept: Point[] = [];
  points.forEach((from, index) => {
    const to = points[(index + 1) % points.length]!;
    const [before, after] = [nx * from.x + ny * from.y - reach, nx * to.x + ny * to.y - reach];
    if (before <= 0) kept.push(from);
    if (before * after >= 0) return;
    const share = before / (before - after);
    // A level or upright line gives its own coordinate, so that what is cut on both sides of it meets exactly.
    kept.push({
      x: ny === 0 ? reach / nx : from.x + (to.x - from.x) * share,
      y: nx === 0 ? reach / ny : from.y + (to.y - from.y) * share,
    });
  });
  return kept;
}

/** A convex polygon from points that may repeat or lie in line, or undefined if they hold no area. */
export function toConvex(points: readonly Point[]): Convex | undefined {
  const kept = [...points];
  for (let index = kept.length - 1; index >= 0 && kept.length >= 3; index--) {
    const [before, here, after] = [kept.at(index - 1)!, kept[index]!, kept[(index + 1) % kept.length]!];
    const span = Math.hypot(after.x - before.x, after.y - before.y);
    if (Math.abs(areaOf([before, here, after])) <= 1e-7 * span) kept.splice(index, 1);
  }
  return kept.length >= 3 ? new Convex(kept) : undefined;
}
