// docs/patch-format.md specifies the JSON. A `Delta` is the same once it has been checked, with its names split off.

import type { Cell } from "../../core/geometry.ts";
import type { Json } from "../../core/json.ts";
import type { Layer } from "../../core/layer.ts";

/**
 * Changes to a map, as plain JSON that can be sent or stored. It holds each value before and after, so it can be
 * inverted. One that changes nothing is `{ v: 1 }`.
 */
export interface Patch {
  /** The version of the format. */
  readonly v: number;
  /** The width and height of the finite map that it was made on. */
  readonly size?: readonly number[];
  /** The width and height of that map's tiles, if it places objects. */
  readonly tileSize?: readonly number[];
  /** How many columns and rows a resize moves all that the map holds. */
  readonly shift?: readonly number[];
  /** Changes to the map's own fields, properties and size. */
  readonly map?: Readonly<Record<string, unknown>>;
  /** Tilesets that are added, removed or changed. */
  readonly tilesets?: readonly unknown[];
  /** Layers that are added, removed, moved or changed, but not what they hold. */
  readonly layers?: Readonly<Record<string, unknown>>;
  /** Objects that are added, removed, moved or changed, by id. */
  readonly objects?: Readonly<Record<string, unknown>>;
  /** Tiles, by layer. */
  readonly cells?: Readonly<Record<string, unknown>>;
  /** The data of cells, by layer. */
  readonly data?: Readonly<Record<string, unknown>>;
}

/** The version that is written, and the latest that is read. */
export const PATCH_VERSION = 1;

/** Something before and after. */
export type Pair<T> = readonly [before: T, after: T];

/** The values of one thing that change, by key. Null stands for a value's default, or for no value. */
export type ValueChanges = Map<string, Pair<Json>>;

/** Where a layer or object stands: its parent's key, which is "" for the map, and its index there. */
export type Slot = readonly [parent: string, index: number, behind?: string];

/** What changes about a layer or an object. */
export interface ItemDelta {
  /** Null on the side where it is not in the map. */
  place?: Pair<Slot | null> | undefined;
  /** What tells an object from another that has come to have its id. */
  label?: Pair<string | null> | undefined;
  readonly values: ValueChanges;
}

/** What changes about a tileset. */
export interface TilesetDelta {
  /** Null on the side where it is not in the map. */
  readonly key: Pair<string | null>;
  readonly values: ValueChanges;
  /** By local id. */
  readonly tiles: Map<string, ValueChanges>;
}

/** A tile as `TileNames` writes it, or 0 for none. */
export type TileName = string | 0;

/** An item of a list of cells: a new tile, the number of an earlier one, a cell to leave, or a copy of earlier cells. */
export type CellToken = string | number | null | readonly [distance: number, count: number];

/** A rectangle of cells, row by row. */
export interface CellArea {
  readonly col: number;
  readonly row: number;
  readonly width: number;
  readonly height: number;
  readonly tokens: Pair<readonly CellToken[]>;
}

/** A patch that has been checked. Layers and objects are listed by their keys; see `Directory`. */
export interface Delta {
  /** The size of a finite map before. */
  size: readonly [width: number, height: number] | undefined;
  tileSize: readonly [width: number, height: number] | undefined;
  /** How far all that the map holds moves. Cells and data are listed where they are after that. */
  shift: Cell;
  map: ValueChanges;
  tilesets: TilesetDelta[];
  layers: Map<string, ItemDelta>;
  objects: Map<string, ItemDelta>;
  cells: Map<string, CellArea[]>;
  /** Under each layer, by `col,row`. */
  data: Map<string, ValueChanges>;
  /** The short name that each layer has before, or with which it is added. */
  readonly labels: Map<string, string>;
}

/** A delta that changes nothing. */
export function emptyDelta(): Delta {
  const [map, layers, objects, cells, data, labels] = Array.from({ length: 6 }, () => new Map());
  const shift = { col: 0, row: 0 };
  return {
    size: undefined,
    tileSize: undefined,
    shift,
    map,
    tilesets: [],
    layers,
    objects,
    cells,
    data,
    labels,
  } as Delta;
}

/** Whether a patch changes nothing. */
export function isEmptyPatch(patch: Patch): boolean {
  return Object.keys(patch).length === 1;
}

/** Whether a shift moves anything. */
export function isShifted({ col, row }: Cell): boolean {
  return col !== 0 || row !== 0;
}

const LAYER_TYPES: Readonly<Record<string, Layer["type"]>> = {
  t: "tile",
  o: "object",
  i: "image",
  g: "group",
};

/** The type of the layer that has a key. */
export function typeOfLayer(key: string): Layer["type"] {
  return LAYER_TYPES[key[0]!]!;
}

/** The id in the key of a layer or an object. */
export function idOfKey(key: string): number {
  return parseInt(key.replace(/^[a-z]/, ""), 10);
}

/** Whether a layer or an object is added. */
export function isAdded(item: ItemDelta | undefined): boolean {
  return item?.place?.[0] === null;
}

/** Whether a layer or an object is removed. */
export function isRemoved(item: ItemDelta | undefined): boolean {
  return item?.place?.[1] === null;
}

/** Whether two values are the same, in whatever order their keys come. */
export function sameJson(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || Array.isArray(a) !== Array.isArray(b))
    return false;
  const [left, right] = [a, b] as Record<string, Json>[];
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && sameJson(left![key], right![key]))
  );
}
