import type { MapObject } from "../core/map-object.ts";
import { TileMap } from "../core/tile-map.ts";
import { type GroundShape, groundShapeOf } from "../grid/object-shape.ts";
import { convexesOf } from "./decompose.ts";

/** A tile's collision shapes are drawn in a space of their own, with no projection. */
const FLAT = new TileMap({ tileWidth: 1 });

/** What one of a tile's collision shapes covers, in the space where they are drawn. */
export function figureOf(shape: MapObject): GroundShape {
  return groundShapeOf(FLAT, shape);
}

/**
 * What a tile's shape amounts to. A `whole` one has an area, or is a polyline with a length. A `flat` one is a box or
 * polygon that has collapsed into a line, as a slip of the mouse leaves one. Points and text are `nothing`.
 */
export function substanceOf(shape: MapObject): "whole" | "flat" | "nothing" {
  const figure = figureOf(shape);
  if (shape.text || convexesOf(figure).length === 0) return "nothing";
  return figure.kind === "line" && shape.shape !== "polyline" ? "flat" : "whole";
}
