import type { Point, Rect } from "../core/geometry.ts";
import { totalOffset } from "../core/layer-lineage.ts";
import type { MapObject, ObjectShape } from "../core/map-object.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import type { PropertyValues } from "../core/properties.ts";
import type { TileMap } from "../core/tile-map.ts";
import { type Affine, invert, multiply, transformPoint } from "../grid/affine.ts";
import {
  groundOutlineOf,
  type GroundShape,
  groundShapeOf,
  linearPart,
  sizeOf,
} from "../grid/object-shape.ts";
import { boxAround } from "../grid/rect.ts";

/**
 * An object as game logic sees it: on the ground, with its layer's offsets and its map's position and scale applied,
 * and its defaults filled in. It is a snapshot; to change the object, change its `source`.
 *
 * Parallax plays no part. On isometric and oblique maps, offsets and rotation apply in the picture, as in Tiled, and
 * are then converted to the ground.
 */
export interface GroundObject<Class = string, Values = PropertyValues> {
  /** The object in the map. */
  readonly source: MapObject;
  /** Its id, unique in its map. */
  readonly id: number;
  /** Its name. */
  readonly name: string;
  /** Its own class or its template's, or else that of its tile; "" if it has none. */
  readonly className: Class;
  /** The layer that holds it. */
  readonly layer: ObjectLayer;
  /** Its shape. */
  readonly shape: ObjectShape;
  /** Its position on the ground. As in Tiled, that is a box's top-left corner, but where a tile stands. */
  readonly x: number;
  /** See {@link x}. */
  readonly y: number;
  /**
   * Its height above the ground: its map's `z`, plus its layer's elevation times the map's scale. A group passes down
   * no elevation.
   */
  readonly z: number;
  /** Its width before it turns, times the map's scale. A tile object with no width has that of its tile. */
  readonly width: number;
  /** Its height in the same way. */
  readonly height: number;
  /** Degrees clockwise about x, y, in the map's picture. */
  readonly rotation: number;
  /** The tile that it shows, flips included, or 0. */
  readonly gid: number;
  /** Its own `visible` flag, whatever that of its layer is. */
  readonly visible: boolean;
  /**
   * Its corners on the ground, each once. A point has one, and curves are made of short sides.
   *
   * A shape with no size is one point too. Text covers the ground under its box. So does a tile, placed by its
   * tileset's `objectAlignment` and offset. On an isometric map a tile covers the square that it stands on: a diamond
   * as wide as its picture, with the front corner at the middle of the picture's bottom edge.
   */
  readonly outline: readonly Readonly<Point>[];
  /** The smallest rectangle that holds its outline. */
  readonly bounds: Readonly<Rect>;
  /**
   * Its custom properties, with the defaults of its template, its tile and its class. As in Tiled, a tile object with a
   * class of its own takes what is set on its tile, but no defaults from its tile's class.
   */
  readonly properties: Values;
}

/** Where the objects of one layer lie. */
export interface LayerPlace {
  readonly map: TileMap;
  readonly layer: ObjectLayer;
  /** From the positions that its objects store to the ground. */
  readonly transform: Affine;
  readonly z: number;
}

/** Works out where the objects of a layer lie. */
export function placeLayer(map: TileMap, layer: ObjectLayer): LayerPlace {
  const { scale } = map;
  const offset = totalOffset(layer);
  const { x, y } = transformPoint(invert(linearPart(map)), offset.x, offset.y);
  const transform = { a: scale, b: 0, c: 0, d: scale, e: map.x + x * scale, f: map.y + y * scale };
  return { map, layer, transform, z: map.z + layer.elevation * scale };
}

/** What an object of that layer covers on the ground. */
export function placeShape({ map, transform }: LayerPlace, object: MapObject): GroundShape {
  const shape = groundShapeOf(map, object);
  multiply(transform, shape.transform, shape.transform);
  return shape;
}

/** An object's class, or else its tile's. */
export function classOf(object: MapObject): string {
  return object.className || (object.tile?.className ?? "");
}

/** Takes the snapshot of an object of that layer. */
export function readObject(place: LayerPlace, source: MapObject): GroundObject {
  const { map, layer, z } = place;
  const { x, y } = transformPoint(place.transform, source.x, source.y);
  const { width, height } = sizeOf(map, source);
  const outline = groundOutlineOf(placeShape(place, source));
  return {
    source,
    id: source.id,
    name: source.name,
    className: classOf(source),
    layer,
    shape: source.shape,
    x,
    y,
    z,
    width: width * map.scale,
    height: height * map.scale,
    rotation: source.rotation,
    gid: source.gid,
    visible: source.visible,
    outline,
    bounds: boxAround(outline),
    properties: source.properties.toJSON(),
  };
}
