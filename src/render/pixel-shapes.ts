// A canvas blurs a shape's edges and a GPU does not, and only a canvas fills a concave one. So an overlay's shapes are
// cut into boxes of whole pixels here, which every back end fills alike.

import type { Point, Rect } from "../core/geometry.ts";
import type { PixelBox } from "./overlay.ts";
import { toPixel } from "./pixel-snap.ts";

/** The corners of a closed shape. */
export type Ring = readonly Point[];

/** A corner whose tip would be more than this many half widths away is cut off. */
const MITER_LIMIT = 3;

/** Where edges cross rows of pixels. It is reused. */
let crossings = new Float64Array(1024);

/** The pixels of a canvas whose centres some rings wind round, as boxes that do not overlap. */
export function boxesOf(rings: readonly Ring[], { width, height }: Readonly<Rect>): PixelBox[] {
  const column = (x: number): number => Math.max(0, Math.min(width, toPixel(x)));
  const row = (y: number): number => Math.max(0, Math.min(height, toPixel(y)));
  if (rings.length === 1 && isUpright(rings[0]!)) {
    const [a, , c] = rings[0] as [Point, Point, Point];
    const [left, right] = [column(Math.min(a.x, c.x)), column(Math.max(a.x, c.x))];
    const [top, bottom] = [row(Math.min(a.y, c.y)), row(Math.max(a.y, c.y))];
    return left < right && top < bottom ? [boxOf(left, top, right, bottom)] : [];
  }

  // One number holds a crossing's row, column and direction, so that a plain sort puts them in reading order.
  const stride = 2 * (width + 1);
  let count = 0;
  for (const ring of rings) {
    for (let index = 0; index < ring.length; index++) {
      const [from, to] = [ring.at(index - 1)!, ring[index]!];
      const falls = from.y < to.y;
      const [upper, lower] = falls ? [from, to] : [to, from];
      const slope = (lower.x - upper.x) / (lower.y - upper.y);
      for (let y = row(upper.y), end = row(lower.y); y < end; y++) {
        if (count === crossings.length) growCrossings();
        const x = upper.x + slope * (Math.min(y + 0.5, lower.y) - upper.y);
        crossings[count++] = y * stride + 2 * column(x) + Number(falls);
      }
    }
  }
  return gatherBoxes(crossings.subarray(0, count).toSorted(), stride);
}

/** Joins crossings into runs, and each run to one just like it in the row above. */
function gatherBoxes(sorted: Float64Array, stride: number): PixelBox[] {
  const boxes: PixelBox[] = [];
  /** The last box that starts in each column. */
  const open = new Map<number, PixelBox>();
  let winding = 0;
  let left = 0;
  for (let index = 0; index < sorted.length; index++) {
    const y = Math.floor(sorted[index]! / stride);
    const code = sorted[index]! - y * stride;
    const x = code >> 1;
    if (winding === 0) left = x;
    winding += code & 1 ? 1 : -1;
    if (winding !== 0 || x === left) continue;
    const above = open.get(left);
    if (above?.[3].x === x && above[3].y === y) {
      above[2].y = above[3].y = y + 1;
    } else {
      boxes.push(boxOf(left, y, x, y + 1));
      open.set(left, boxes.at(-1)!);
    }
  }
  return boxes;
}

function boxOf(left: number, top: number, right: number, bottom: number): PixelBox {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: left, y: bottom },
    { x: right, y: bottom },
  ];
}

function growCrossings(): void {
  const grown = new Float64Array(2 * crossings.length);
  grown.set(crossings);
  crossings = grown;
}

function isUpright(ring: Ring): boolean {
  if (ring.length !== 4) return false;
  const [a, b, c, d] = ring as [Point, Point, Point, Point];
  return (
    (a.y === b.y && b.x === c.x && c.y === d.y && d.x === a.x) ||
    (a.x === b.x && b.y === c.y && c.x === d.x && d.y === a.y)
  );
}

/** A line of some width, as rings that all wind one way: one for each stretch, and one for each corner. */
export function strokeOf(line: readonly Point[], width: number, closed: boolean): Ring[] {
  const points = line.filter(({ x, y }, index) => {
    const before = line.at(index - 1)!;
    return (index === 0 && !closed) || x !== before.x || y !== before.y;
  });
  const half = width / 2;
  const stretches = (closed ? points : points.slice(0, -1)).map((from, index) => {
    const to = points[(index + 1) % points.length]!;
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    return { from, to, side: { x: (to.y - from.y) / length, y: (from.x - to.x) / length } };
  });
  return stretches.flatMap(({ from, to, side }, index) => {
    const body = [
      moved(from, side, half),
      moved(to, side, half),
      moved(to, side, -half),
      moved(from, side, -half),
    ];
    return closed || index > 0 ? [body, cornerOf(from, stretches.at(index - 1)!.side, side, half)] : [body];
  });
}

/** What fills the gap on the outside of a turn. `before` and `after` point to the left of the two stretches. */
function cornerOf(at: Point, before: Point, after: Point, half: number): Ring {
  const clockwise = before.x * after.y > before.y * after.x;
  const out = clockwise ? half : -half;
  const bend = 1 + before.x * after.x + before.y * after.y;
  const tip = bend * MITER_LIMIT ** 2 < 2 ? [] : [moved(moved(at, before, out / bend), after, out / bend)];
  const ring = [at, moved(at, before, out), ...tip, moved(at, after, out)];
  return clockwise ? ring : ring.toReversed();
}

function moved({ x, y }: Point, direction: Point, distance: number): Point {
  return { x: x + direction.x * distance, y: y + direction.y * distance };
}
