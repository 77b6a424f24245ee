import type { Point, Rect } from "../core/geometry.ts";

/** A 2D transform, named as in Canvas: x' = a·x + c·y + e, and y' = b·x + d·y + f. */
export interface Affine {
  a: number;
  b: number;
  c: number;
  d: number;
  e: number;
  f: number;
}

/** Applies a transform to a point. */
export function transformPoint({ a, b, c, d, e, f }: Readonly<Affine>, x: number, y: number): Point {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/** Writes the inverse of a transform into `out`. */
export function invert({ a, b, c, d, e, f }: Readonly<Affine>, out: Affine = identity()): Affine {
  const determinant = a * d - b * c;
  out.a = d / determinant;
  out.b = -b / determinant;
  out.c = -c / determinant;
  out.d = a / determinant;
  out.e = (c * f - d * e) / determinant;
  out.f = (b * e - a * f) / determinant;
  return out;
}

/** Writes into `out` the transform that applies `inner` and then `outer`. `out` may be either of them. */
export function multiply(
  outer: Readonly<Affine>,
  { a, b, c, d, e, f }: Readonly<Affine>,
  out: Affine,
): Affine {
  const { a: p, b: q, c: r, d: s, e: x, f: y } = outer;
  out.a = p * a + r * b;
  out.b = q * a + s * b;
  out.c = p * c + r * d;
  out.d = q * c + s * d;
  out.e = p * e + r * f + x;
  out.f = q * e + s * f + y;
  return out;
}

/** Writes into `out` the transform that moves by (x, y) and then applies `outer`. `out` may be `outer`. */
export function translate({ a, b, c, d, e, f }: Readonly<Affine>, x: number, y: number, out: Affine): Affine {
  out.a = a;
  out.b = b;
  out.c = c;
  out.d = d;
  out.e = a * x + c * y + e;
  out.f = b * x + d * y + f;
  return out;
}

/** A new transform that changes nothing. */
export function identity(): Affine {
  return { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };
}

/** Writes into `out` the box round the rectangle (0, 0, width, height) once it is transformed. */
export function transformedBox(
  { a, b, c, d, e, f }: Readonly<Affine>,
  width: number,
  height: number,
  out: Rect,
): Rect {
  out.x = e + Math.min(0, a * width) + Math.min(0, c * height);
  out.y = f + Math.min(0, b * width) + Math.min(0, d * height);
  out.width = Math.abs(a * width) + Math.abs(c * height);
  out.height = Math.abs(b * width) + Math.abs(d * height);
  return out;
}
