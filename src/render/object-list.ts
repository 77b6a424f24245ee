import { findClass } from "../core/custom-types.ts";
import type { Point, Rect } from "../core/geometry.ts";
import type { MapObject, ObjectText } from "../core/map-object.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import { type Affine, transformedBox } from "../grid/affine.ts";
import type { Fittable } from "../grid/fitted-pieces.ts";
import { footOfTileObject, type PlacedTile, placeObject, placeTileObject } from "../grid/placement.ts";
import { boxAround, emptyRect } from "../grid/rect.ts";
import { outlineOf } from "./object-outline.ts";
import type { Art, ArtTable } from "./tile-art.ts";

/** The width of a shape's outline, in canvas pixels. */
export const OUTLINE_WIDTH = 2;

/** A text object, ready to draw. `transform` leads from its box to the layer's picture. */
export interface TextItem {
  readonly kind: "text";
  readonly object: MapObject;
  readonly text: ObjectText;
  readonly width: number;
  readonly height: number;
  readonly transform: Affine;
}

/** A shape, ready to draw. */
export interface ShapeItem {
  readonly kind: "shape";
  readonly line: readonly Point[];
  readonly color: string;
}

/** An object, ready to draw, with the box round it in the layer's picture. */
export type ObjectItem = {
  readonly object: MapObject;
  readonly box: Rect;
  /** The point of the picture on which it stands. */
  readonly foot: Point;
  readonly opacity: number;
} & ({ readonly kind: "tile"; readonly art: Art } | TextItem | ShapeItem);

interface ObjectList {
  art: ArtTable;
  shapes: boolean;
  color: string | undefined;
  revision: number;
  items: readonly ObjectItem[];
  /** In the layer's order. It is kept so that moving one object places only that one again. */
  placed: readonly Placed[];
}

interface Placed {
  readonly object: MapObject;
  readonly revision: number;
  readonly items: readonly ObjectItem[];
}

const lists = new WeakMap<ObjectLayer, ObjectList>();

/** The visible objects of a layer in draw order: tiles and text, and on request shapes. */
export function objectsToDraw(layer: ObjectLayer, art: ArtTable, shapes: boolean): readonly ObjectItem[] {
  let list = lists.get(layer);
  if (list?.art !== art || list.shapes !== shapes || list.color !== layer.color) {
    list = { art, shapes, color: layer.color, revision: 0, items: [], placed: [] };
    lists.set(layer, list);
  }
  if (list.revision === layer.revision) return list.items;

  const { objects } = layer;
  const before = list.placed;
  const placed = Array.from<Placed>({ length: objects.length });
  const items: ObjectItem[] = [];
  let shifted: Map<MapObject, Placed> | undefined;
  // Items that are made in draw order lie so in memory, which each frame gains by.
  for (const index of drawOrderOf(layer)) {
    const object = objects[index]!;
    const { revision } = object;
    let known = before[index];
    if (known?.object !== object)
      known = (shifted ??= new Map(before.map((each) => [each.object, each]))).get(object);
    if (known?.revision !== revision) known = { object, revision, items: prepare(object, list) };
    placed[index] = known;
    for (const item of known.items) items.push(item);
  }
  return Object.assign(list, { revision: layer.revision, placed, items }).items;
}

/** The indices of a layer's objects, from back to front. */
function drawOrderOf({ objects, drawOrder }: ObjectLayer): number[] {
  const order = objects.map((_, index) => index);
  if (drawOrder !== "topdown") return order;
  // For a long list, keys that lie together in memory are sorted several times as fast.
  const ys = objects.map(({ y }) => y);
  return order.toSorted((a, b) => ys[a]! - ys[b]!);
}

function prepare(object: Fittable, { art: table, shapes, color: layerColor }: ObjectList): ObjectItem[] {
  const { map } = table;
  const { text, width, height } = object;
  const opacity = Math.min(1, object.opacity);
  if (!object.visible || object.standIns > 0 || !(opacity > 0)) return [];

  if (object.gid !== 0) {
    const place = (tile: PlacedTile): Affine => placeTileObject(map, tile, object);
    const art = table.placed(object.gid, place);
    const found = map.resolve(object.gid);
    if (!art || !found) return [];
    const foot = footOfTileObject(map, found.tileset, found.tileset.sourceOf(found.id) ?? art.box, object);
    const pieces: readonly Art[] = object.piecesOf?.(map, object, place) ?? [art];
    return pieces.map((piece) => ({ kind: "tile", object, art: piece, box: piece.box, foot, opacity }));
  }
  if (text) {
    const transform = placeObject(map, object);
    return [
      {
        kind: "text",
        object,
        text,
        width,
        height,
        transform,
        box: transformedBox(transform, width, height, emptyRect()),
        foot: { x: transform.e, y: transform.f },
        opacity,
      },
    ];
  }
  if (!shapes || object.shape === "tile" || object.shape === "text") return [];
  const line = outlineOf(map, object);
  const color = findClass(map.customTypes, object.className, "object")?.color ?? layerColor ?? "#a0a0a4";
  const box = boxAround(line);
  return [{ kind: "shape", object, line, color, box, foot: box, opacity }];
}
