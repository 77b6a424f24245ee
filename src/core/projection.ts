import { badArgument, quote } from "./errors.ts";
import type { Point } from "./geometry.ts";
import type { MapLayout } from "./map-layout.ts";

/** How the flat ground is shown: where one pixel along each of its axes leads in the view. */
export interface Projection {
  /** Where a step along the ground's x leads. */
  readonly xAxis: Readonly<Point>;
  /** Where a step along the ground's y leads. */
  readonly yAxis: Readonly<Point>;
  /** Pixels up the view for each pixel of z: 1 in an isometric view, and 0 in a flat one. */
  readonly lift: number;
}

/** The ground as it is, from above. */
export const FROM_ABOVE: Projection = { xAxis: { x: 1, y: 0 }, yAxis: { x: 0, y: 1 }, lift: 0 };

/**
 * The projection that shows a square of the ground as a diamond of these proportions, as tall as the square.
 *
 * @example camera.projection = isometricProjection();
 */
export function isometricProjection(width = 2, height = 1): Projection {
  const slope = width / height / 2;
  if (!(width > 0 && slope > 0 && Number.isFinite(slope)))
    throw badArgument(
      `A diamond's width and height must be above 0, not ${quote(width)} and ${quote(height)}.`,
    );
  return { xAxis: { x: slope, y: 0.5 }, yAxis: { x: -slope, y: 0.5 }, lift: 1 };
}

/** The projection that shows a map as Tiled does, or null if its ground is already its picture and is flat. */
export function authoredProjection(layout: MapLayout): Projection | null {
  const { orientation, tileWidth, tileHeight, skewX, skewY } = layout;
  if (orientation === "isometric") return isometricProjection(tileWidth, tileHeight);
  // Tiled stores a staggered map's objects in its picture, but that picture is an isometric view.
  if (orientation === "staggered") return { ...FROM_ABOVE, lift: 1 };
  if (orientation !== "oblique") return null;
  return { xAxis: { x: 1, y: skewY / tileWidth }, yAxis: { x: skewX / tileHeight, y: 1 }, lift: 0 };
}
