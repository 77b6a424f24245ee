import type { Material } from "../../collision/blocks.ts";
import { areaOf, type Convex, toConvex } from "../../collision/convex.ts";
import type { Collider, Shape } from "./rapier-types.ts";

/** One collider, before it is made. */
export interface ColliderSpec {
  /** Tells it from the others of its block. */
  readonly key: string;
  /** The same for any two whose shapes are. */
  readonly signature: readonly number[];
  readonly role: "surface" | "core" | "volume" | "sensor" | "one-way";
  readonly material: Material;
  /** For a one-way collider: its outward normal, and a point on it, both on the map's own ground. */
  readonly face?: { readonly nx: number; readonly ny: number; readonly x: number; readonly y: number };
  /** Its shape, in metres from its block's top-left corner, which keeps 32-bit numbers exact. */
  readonly shape: () => Shape;
}

/** A collider that has been made. */
export interface Made extends Omit<ColliderSpec, "shape"> {
  readonly collider: Collider;
  /** The scale of the map for which it was made. */
  readonly scale: number;
}

/** Numbers that are the same for any two lists of the same shapes. */
export function signatureOf(shapes: readonly Convex[]): number[] {
  const numbers: number[] = [];
  for (const { points } of shapes) {
    numbers.push(points.length);
    for (const { x, y } of points) numbers.push(x, y);
  }
  return numbers;
}

/** A shape without the corners that 32-bit numbers could not tell apart, or undefined if it is a mere sliver. `scale` gives metres. */
export function sturdy(shape: Convex, scale: number): Convex | undefined {
  const { points, left, top, right, bottom } = shape;
  if (shape.isBox && points.length === 4 && Math.min(right - left, bottom - top) * scale > 1e-3) return shape;
  if ((areaOf(points) / Math.hypot(right - left, bottom - top)) * scale < 1e-4) return undefined;
  const apart = points.filter(
    ({ x, y }, index) => Math.hypot(x - points.at(index - 1)!.x, y - points.at(index - 1)!.y) * scale > 1e-4,
  );
  return apart.length === points.length ? shape : toConvex(apart);
}

/** Whether Rapier can make a convex shape. It refuses some very thin ones, and one refusal would spoil a whole compound. */
export function canBuild(shape: { intoRaw(): { free(): void } | undefined }): boolean {
  const raw = shape.intoRaw();
  raw?.free();
  return raw !== undefined;
}
