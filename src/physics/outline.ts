import { type Box, boxOf, type Convex, type ConvexSide, meet, widened } from "../collision/convex.ts";
import type { Piece } from "../collision/piece.ts";
import type { Point } from "../core/geometry.ts";

/** A stretch of surface, running clockwise round what is solid. */
export interface Edge {
  readonly from: Point;
  readonly to: Point;
  /** Its outward normal. */
  readonly nx: number;
  readonly ny: number;
  /** The same for all edges that lie in one line and face one way. */
  readonly line: string;
}

/** Something convex that may bury an edge: a shape, and its origin. */
export interface Cover {
  readonly shape: Convex;
  readonly x: number;
  readonly y: number;
  readonly box: Box;
}

/** A piece as a cover. */
export function coverOf({ part: { shape }, x, y, box }: Piece): Cover {
  return { shape, x, y, box };
}

/** A gap narrower than this, in pixels, is no gap. */
const SKIN = 1e-3;

/** A stretch of a line, as distances along it. */
type Interval = [from: number, to: number];

/** The parts of some shapes' sides that nothing buries, with those that lie in line joined. */
export function exposedEdges(
  shapes: readonly Convex[],
  covers: readonly Cover[],
  wanted: (side: ConvexSide) => boolean = () => true,
): Edge[] {
  const lines = new Map<string, { side: ConvexSide; spans: Interval[] }>();
  for (const shape of shapes) {
    const room = widened(shape, 2 * SKIN);
    const near = covers.filter(({ box }) => meet(box, room));
    shape.sides.forEach((side, index) => {
      if (!wanted(side)) return;
      const along = ({ x, y }: Point): number => side.nx * y - side.ny * x;
      let spans: Interval[] = [
        [along(shape.points[index]!), along(shape.points[(index + 1) % shape.points.length]!)],
      ];
      const beside = widened(
        boxOf([shape.points[index]!, shape.points[(index + 1) % shape.points.length]!]),
        2 * SKIN,
      );
      for (const cover of near)
        if (spans.length > 0 && meet(cover.box, beside)) spans = without(spans, spanIn(cover, side));
      if (spans.length === 0) return;
      const key = `${Math.round(side.nx * 1e6)} ${Math.round(side.ny * 1e6)} ${Math.round(side.reach * 1e3)}`;
      if (!lines.has(key)) lines.set(key, { side, spans: [] });
      lines.get(key)!.spans.push(...spans);
    });
  }
  return [...lines].flatMap(
    ([
      line,
      {
        side: { nx, ny, reach },
        spans,
      },
    ]) => {
      const at = (along: number): Point => ({ x: nx * reach - ny * along, y: ny * reach + nx * along });
      return join(spans).map(([from, to]) => ({ from: at(from), to: at(to), nx, ny, line }));
    },
  );
}

/** The stretch of a line that lies in a cover, once the line has been moved a little outwards. */
function spanIn({ shape, x, y }: Cover, line: ConvexSide): Interval | undefined {
  const startX = line.nx * (line.reach + SKIN) - x;
  const startY = line.ny * (line.reach + SKIN) - y;
  const span: Interval = [-Infinity, Infinity];
  for (const { nx, ny, reach } of shape.sides) {
    const gap = nx * startX + ny * startY - reach;
    const rate = ny * line.nx - nx * line.ny;
    if (rate > 1e-12) span[1] = Math.min(span[1], -gap / rate);
    else if (rate < -1e-12) span[0] = Math.max(span[0], -gap / rate);
    else if (gap > 0) return undefined;
  }
  return span[0] < span[1] ? span : undefined;
}

function without(spans: Interval[], gone: Interval | undefined): Interval[] {
  if (!gone || gone[1] <= spans[0]![0] || gone[0] >= spans.at(-1)![1]) return spans;
  return spans
    .flatMap(([from, to]): Interval[] => [
      [from, Math.min(to, gone[0])],
      [Math.max(from, gone[1]), to],
    ])
    .filter(([from, to]) => to - from > 20 * SKIN);
}

function join(spans: readonly Interval[]): Interval[] {
  const joined: Interval[] = [];
  for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && from <= last[1] + 20 * SKIN) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined;
}
