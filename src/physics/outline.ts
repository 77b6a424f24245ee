import { type Box, boxOf, type Convex, type ConvexSide, meet, widened } from "../collision/convex.ts";
import type { Piece } from "../collision/piece.ts";
import type { Point } from "../core/geometry.ts";

/** A stretch of surface, running clockwise round what is solid. */
export interface Edge {
  readonly from: Point;
  readonly to: Point;
  /** The line that it lies in, with its outward normal. */
  readonly line: ConvexSide;
}

/** Text that is the same for all sides that lie in one line and face one way. */
export function nameOf({ nx, ny, reach }: ConvexSide): string {
  return `${Math.round(nx * 1e6)} ${Math.round(ny * 1e6)} ${Math.round(reach * 1e3)}`;
}

/** A number that tells the same lines apart, if they are level or upright as nearly all are, and is quicker to make. */
function keyOf(side: ConvexSide): number | string {
  const x = Math.round(side.nx * 1e6) / 1e6;
  const y = Math.round(side.ny * 1e6) / 1e6;
  return x * y === 0 ? Math.round(side.reach * 1e3) * 8 + x + 2 * y : nameOf(side);
}

/** Something convex that may bury an edge: a shape, and its origin. */
export interface Cover extends Box {
  readonly shape: Convex;
  readonly x: number;
  readonly y: number;
  /** For a row of like boxes: how far the origin of the last is from that of the first. */
  stretch: number;
}

/** Some pieces as covers. Like boxes that follow one another in a row become one. */
export function coversOf(pieces: readonly Piece[]): Cover[] {
  const covers: Cover[] = [];
  let last: Cover | undefined;
  for (const { part, x, y } of pieces) {
    const { shape } = part;
    if (shape.isBox && last?.shape === shape && last.y === y && last.right === x + shape.left) {
      last.right = x + shape.right;
      last.stretch = x - last.x;
      continue;
    }
    const { left, top, right, bottom } = shape;
    last = { shape, x, y, stretch: 0, left: x + left, top: y + top, right: x + right, bottom: y + bottom };
    covers.push(last);
  }
  return covers;
}

/** A gap narrower than this, in pixels, is no gap. */
const SKIN = 1e-3;

/** A stretch of a line, as distances along it. */
interface Interval {
  from: number;
  to: number;
}

/** The parts of some shapes' sides that nothing buries, with those that lie in line joined. */
export function exposedEdges(
  shapes: readonly Convex[],
  covers: readonly Cover[],
  wanted: (side: ConvexSide) => boolean = () => true,
): Edge[] {
  const lines = new Map<number | string, { side: ConvexSide; spans: Interval[] }>();
  for (const shape of shapes) {
    const { points, sides } = shape;
    const near = coversNear(shape, covers);
    for (let index = 0; index < sides.length; index++) {
      const side = sides[index]!;
      const spans = wanted(side)
        ? bareSpans(side, points[index]!, points[(index + 1) % points.length]!, near)
        : [];
      if (spans.length === 0) continue;
      const key = keyOf(side);
      if (!lines.get(key)?.spans.push(...spans)) lines.set(key, { side, spans });
    }
  }
  const edges: Edge[] = [];
  lines.forEach(({ side: line, spans }) => {
    const { nx, ny, reach } = line;
    const at = (along: number): Point => ({ x: nx * reach - ny * along, y: ny * reach + nx * along });
    for (const { from, to } of join(spans)) edges.push({ from: at(from), to: at(to), line });
  });
  return edges;
}

/** The covers that come near a box. */
function coversNear(box: Box, covers: readonly Cover[]): Cover[] {
  const room = widened(box, 2 * SKIN);
  const near: Cover[] = [];
  for (const cover of covers) if (meet(cover, room)) near.push(cover);
  return near;
}

/** The stretches of a side, which runs between two points, that no cover buries. */
function bareSpans(side: ConvexSide, start: Point, end: Point, covers: readonly Cover[]): Interval[] {
  const { nx, ny } = side;
  let spans = [{ from: nx * start.y - ny * start.x, to: nx * end.y - ny * end.x }];
  for (const cover of coversNear(boxOf([start, end]), covers)) {
    spans = without(spans, spanIn(cover, side));
    if (spans.length === 0) break;
  }
  return spans;
}

/** The stretch of a line that lies in a cover, once the line has been moved a little outwards. */
function spanIn({ shape, x, y, stretch }: Cover, line: ConvexSide): Interval | undefined {
  const startX = line.nx * (line.reach + SKIN) - x;
  const startY = line.ny * (line.reach + SKIN) - y;
  let from = -Infinity;
  let to = Infinity;
  for (const { nx, ny, reach } of shape.sides) {
    const gap = nx * startX + ny * startY - reach - (nx > 0 ? stretch : 0);
    const rate = ny * line.nx - nx * line.ny;
    if (rate > 1e-12) to = Math.min(to, -gap / rate);
    else if (rate < -1e-12) from = Math.max(from, -gap / rate);
    else if (gap > 0) return undefined;
  }
  return from < to ? { from, to } : undefined;
}

function without(spans: Interval[], gone: Interval | undefined): Interval[] {
  if (!gone || gone.to <= spans[0]!.from || gone.from >= spans.at(-1)!.to) return spans;
  const rest: Interval[] = [];
  for (const { from, to } of spans) {
    const end = Math.min(to, gone.from);
    const start = Math.max(from, gone.to);
    if (end - from > 20 * SKIN) rest.push({ from, to: end });
    if (to - start > 20 * SKIN) rest.push({ from: start, to });
  }
  return rest;
}

function join(spans: readonly Interval[]): readonly Interval[] {
  if (spans.length === 1) return spans;
  const joined: Interval[] = [];
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && from <= last.to + 20 * SKIN) last.to = Math.max(last.to, to);
    else joined.push({ from, to });
  }
  return joined;
}
