import type { Point } from "../core/geometry.ts";
import { transformPoint } from "../grid/affine.ts";
import type { DrawState } from "./draw-state.ts";

/** Where a ground point shows on the canvas. Its height is by default that of the map being painted. */
export function groundToCanvas(
  { scene: { map }, view, viewToCanvas }: DrawState,
  x: number,
  y: number,
  z = map.z,
): Point {
  const flat = transformPoint(view.fromGround, (x - map.x) / map.scale, (y - map.y) / map.scale);
  return transformPoint(viewToCanvas, flat.x, flat.y - (view.lift * (z - map.z)) / map.scale);
}
