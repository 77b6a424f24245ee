import type { Contact, Touch } from "../collision/movers/mover.ts";
import { SOLID } from "../collision/part.ts";
import type { Piece } from "../collision/piece.ts";
import { tileIn } from "../collision/tiles-at.ts";
import type { PropertyValues } from "../core/properties.ts";
import type { ByClass, TileOrObjectClasses } from "../objects/classes.ts";
import { classOf } from "../objects/ground-object.ts";

/** A tile or an object that is in a body's way. With the types of a project, its `className` types its properties. */
export type MapObstacle = ByClass<AnyObstacle, TileOrObjectClasses>;

interface AnyObstacle extends Omit<Contact, "normal"> {
  /** The tile's gid, with its flips. It is 0 for a shape in an object layer, and for the outside. */
  readonly gid: number;
  /** The class of the tile or object. */
  readonly className: string;
  /** The properties of the tile or object, over its tileset's, over its layer's. */
  readonly properties: PropertyValues;
}

/**
 * A tile or an object that a body ran into, or stands on.
 *
 * `layer` is undefined for a solid `outside`. `cell` is a cell of a tile layer, in its own map, and `object` is an
 * object of another layer. `normal` is the unit vector out of the surface, and `oneWay` tells whether it blocks from
 * some sides only.
 */
export type MapContact = ByClass<AnyContact, TileOrObjectClasses>;

interface AnyContact extends AnyObstacle, Contact {}

/** What a piece is part of. */
export function obstacleOf(piece: Piece): MapObstacle {
  const { layer, cell, object } = piece.place;
  const oneWay = (piece.part.flags & SOLID) === 0;
  if (layer?.type === "tile") return { ...tileIn(layer, piece.col, piece.row), object, oneWay };
  const gid = object?.gid ?? 0;
  const properties = {
    ...layer?.properties.toJSON(),
    ...layer?.map?.resolve(gid)?.tileset.properties.toJSON(),
    ...object?.properties.toJSON(),
  };
  return { layer, cell, object, oneWay, gid, className: object ? classOf(object) : "", properties };
}

/** A touch as a value that lasts. */
export function contactOf({ piece, normalX: x, normalY: y }: Touch): MapContact {
  return { ...obstacleOf(piece), normal: { x, y } };
}
