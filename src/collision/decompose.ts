import { isSimple, makeCCW, type Polygon, quickDecomp } from "poly-decomp-es";
import type { Point } from "../core/geometry.ts";
import { type Affine, multiply, identity } from "../grid/affine.ts";
import { groundOutlineOf, type GroundShape } from "../grid/object-shape.ts";
import { areaOf, type Convex, toConvex } from "./convex.ts";

/** A polyline is a wall this thick, in pixels, under the line or to the right of it. */
const LINE_THICKNESS = 1;

/** A shape as convex polygons, once `transform` has placed it. A point gives none. */
export function convexesOf(shape: GroundShape, transform: Readonly<Affine> = identity()): Convex[] {
  const placed = groundOutlineOf({ ...shape, transform: multiply(transform, shape.transform, identity()) });
  // Flips and turns leave dust that would tilt a level edge.
  const points = placed.map(({ x, y }) => ({ x: tidy(x), y: tidy(y) }));
  const polygons = shape.kind === "line" ? thicken(points) : isConvex(points) ? [points] : split(points);
  return polygons.flatMap((polygon) => toConvex(polygon) ?? []);
}

function tidy(value: number): number {
  return Math.round(value * 2 ** 24) / 2 ** 24 + 0;
}

function thicken(line: readonly Point[]): Point[][] {
  return line.slice(1).map((to, index) => {
    const from = line[index]!;
    const steep = Math.abs(to.y - from.y) > 2 * Math.abs(to.x - from.x);
    const behind = ({ x, y }: Point): Point =>
      steep ? { x: x + LINE_THICKNESS, y } : { x, y: y + LINE_THICKNESS };
    return [from, to, behind(to), behind(from)];
  });
}

/** A star turns one way at every corner too, so the turns must also add up to one full turn. */
function isConvex(points: readonly Point[]): boolean {
  let [left, right] = [0, 0];
  const distinct = points.filter(
    ({ x, y }, index) => x !== points.at(index - 1)!.x || y !== points.at(index - 1)!.y,
  );
  distinct.forEach((c, index) => {
    const [a, b] = [distinct.at((index - 2) % distinct.length)!, distinct.at(index - 1)!];
    const turn = Math.atan2(2 * areaOf([a, b, c]), (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y));
    if (turn > 0) right += turn;
    else left -= turn;
  });
  return Math.min(left, right) < 1e-6 && left + right < 2 * Math.PI + 1e-3;
}

function split(points: readonly Point[]): Point[][] {
  const polygon: Polygon = points.map(({ x, y }) => [x, y]);
  if (points.length > 200 || !isSimple(polygon)) return slice(points);
  makeCCW(polygon);
  const parts = quickDecomp(polygon, [], [], [], 25, 1000).map((part) => part.map(([x, y]) => ({ x, y })));
  // It can go wrong where corners lie in line or repeat.
  const missing = Math.abs(areaOf(points)) - parts.reduce((sum, part) => sum + Math.abs(areaOf(part)), 0);
  return Math.abs(missing) < 1e-6 && parts.every(isConvex) ? parts : slice(points);
}

/** Cuts any polygon, even one that crosses itself, into upright trapezoids. */
function slice(points: readonly Point[]): Point[][] {
  const edges = points
    .map((to, index) => [points.at(index - 1)!, to] as const)
    .filter(([from, to]) => from.x !== to.x);
  const yAt = ([from, to]: (typeof edges)[number], x: number): number =>
    from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x);
  const cuts = [...new Set(points.map(({ x }) => x))].toSorted((a, b) => a - b);
  const parts: Point[][] = [];

  for (let index = 1; index < cuts.length; index++) {
    const end = cuts[index]!;
    const spanning = edges.filter(
      ([from, to]) => Math.min(from.x, to.x) < end && Math.max(from.x, to.x) >= end,
    );
    for (let left = cuts[index - 1]!, right = end; left < end; left = right, right = end) {
      const probe = left + Math.min(1e-6, (end - left) / 2);
      const stack = spanning.toSorted((a, b) => yAt(a, probe) - yAt(b, probe));
      // The strip ends where two edges first cross.
      for (let at = 1; at < stack.length; at++) {
        const [near, far] = [probe, end].map((x) => yAt(stack[at]!, x) - yAt(stack[at - 1]!, x)) as [
          number,
          number,
        ];
        if (far < 0) right = Math.min(right, Math.max(probe, probe + ((end - probe) * near) / (near - far)));
      }
      if (right <= left) right = end;
      for (let at = 1; at < stack.length; at += 2) {
        const [upper, lower] = [stack[at - 1]!, stack[at]!];
        parts.push([
          { x: left, y: yAt(upper, left) },
          { x: right, y: yAt(upper, right) },
          { x: right, y: yAt(lower, right) },
          { x: left, y: yAt(lower, left) },
        ]);
      }
    }
  }
  return parts;
}
