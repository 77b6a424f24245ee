import { badArgument, checkFinite, checkNotMover, checkWhole, quote } from "../core/errors.ts";
import type { Point, Rect } from "../core/geometry.ts";
import { type Layer, LayerBase } from "../core/layer.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import type { ObjectClass } from "./classes.ts";

/**
 * Which objects to find. An object must match every field that is given. An unknown field, or a layer name that the map
 * lacks, is a `bad-argument` error. A world's maps need not have the layer.
 *
 * `at` and `area` test the exact shape, with its rotation, curves and hollows. Left and top edges are inside, and right
 * and bottom edges are outside. So a point on the wall between two rooms is in just one of them. A point or polyline
 * matches `at` only if that lies on it. A `z` matches to within half a pixel.
 *
 * The first query with `at` or `area` indexes each layer, and the index follows edits. Any other query goes through
 * every object of its layers, so on a large map narrow it by `layer` or `className`.
 */
export interface ObjectQuery {
  /** Its name. */
  readonly name?: string | undefined;
  /** Its class, or else that of its tile. "" finds objects with none. */
  readonly className?: ObjectClass | undefined;
  /** Its id. */
  readonly id?: number | undefined;
  /** Its layer, or a group round it. A name stands for every layer that has it. */
  readonly layer?: Layer | string | undefined;
  /** A ground point that its shape covers. With `z`, only objects at that height match. */
  readonly at?: Readonly<Point & { z?: number | undefined }> | undefined;
  /** A ground rectangle that its shape overlaps; to touch is not enough. With `z`, only objects at that height match. */
  readonly area?: Readonly<Rect & { z?: number | undefined }> | undefined;
}

const FIELDS = ["name", "className", "id", "layer", "at", "area"];

/** Throws unless a query makes sense, since a mistaken one would quietly find all or nothing. Gives the maps to search. */
export function mapsToSearch(source: TileMap | World, query: ObjectQuery): readonly TileMap[] {
  const map = isWorld(source) ? undefined : checkMap(source);
  checkQuery(map, query);
  return map ? [map] : (source as World).maps;
}

function checkQuery(map: TileMap | undefined, query: ObjectQuery): void {
  checkRecord("A query", query, '{ name: "door" }');
  for (const field of Object.keys(query)) {
    if (FIELDS.includes(field)) continue;
    const cure = field === "class" || field === "type" ? "className" : `any of: ${FIELDS.join(", ")}`;
    throw badArgument(`A query has no field ${quote(field)}. Use ${cure}.`);
  }
  for (const field of ["name", "className"] as const) {
    if (query[field] !== undefined && typeof query[field] !== "string")
      throw badArgument(`A query's ${field} must be text, not ${quote(query[field])}.`);
  }
  const { id, layer, at, area } = query;
  if (id !== undefined) checkWhole("A query's id", id, 0);
  if (layer !== undefined) checkLayer(map, layer);
  if (at !== undefined) checkPlace("at", at, "{ x: 8, y: 8 }");
  if (area === undefined) return;
  checkPlace("area", area, "{ x: 0, y: 0, width: 16, height: 16 }");
  checkNotMover("A query's area", area);
  for (const side of ["width", "height"] as const) {
    if (checkFinite(`area.${side}`, area[side]) < 0)
      throw badArgument(`area.${side} must be 0 or more, not ${area[side]}.`);
  }
}

/** Throws unless a value is a record of fields, showing an example of one. */
export function checkRecord(name: string, value: unknown, example: string): void {
  if (typeof value !== "object" || value === null || Symbol.iterator in value || value instanceof Promise)
    throw badArgument(`${name} must be a plain record such as ${example}, not ${quote(value)}.`);
}

function checkPlace(field: string, place: NonNullable<ObjectQuery["at"]>, example: string): void {
  if (typeof place !== "object" || place === null)
    throw badArgument(`A query's ${field} must be a record such as ${example}, not ${quote(place)}.`);
  checkFinite(`${field}.x`, place.x);
  checkFinite(`${field}.y`, place.y);
  if (place.z !== undefined) checkFinite(`${field}.z`, place.z);
}

/** A world has no `map` to check against: the layer may be in one that is not loaded. */
function checkLayer(map: TileMap | undefined, layer: Layer | string): void {
  if (typeof layer === "string") {
    // objectLayer throws the error that lists the names to choose from.
    if (map && !map.findLayer(layer)) map.objectLayer(layer);
  } else if (!(layer instanceof LayerBase)) {
    throw badArgument(`A query's layer must be a layer or its name, not ${quote(layer)}.`);
  } else if (map && layer.map !== map) {
    throw badArgument(`Layer ${quote(layer.name)} is not in this map.`);
  }
}
