// What the model has and Tiled lacks is stored in custom properties, which Tiled keeps. Reading takes them out again.
// docs/saving.md lists them. `exact` covers a skew, tile offset, grid, rectangle or font size. `types` is needed because
// LDtk's lists and records are written as plain properties, such as `patrol.0.cx`.

import { TilewrightError } from "../../core/errors.ts";
import type { Layer } from "../../core/layer.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { Properties, Property } from "../../core/properties.ts";
import type { Tile } from "../../core/tile.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { TileMap } from "../../core/tile-map.ts";
import type { Tileset } from "../../core/tileset.ts";
import { readCellData } from "../cell-data.ts";
import { isFields, parseJson, PREFIX, type Source } from "../source.ts";
import { restoreTypes } from "./foreign-types.ts";
import "../common-code.ts";

export { restoreColumns } from "./own-columns.ts";

/** The fields of a map that are stored so, with their defaults. */
export const MAP_ADDITIONS = { x: 0, y: 0, z: 0, scale: 1 } as const;

/** Moves a map's additions from its properties to its fields. */
export function readMapAdditions(map: TileMap): void {
  for (const field of Object.keys(MAP_ADDITIONS) as (keyof typeof MAP_ADDITIONS)[])
    take(map.properties, field, "number", (value) => (map[field] = value));
  restoreTypes(map.properties);
  takeExact(map.properties, (exact) => {
    const { orientation, tileWidth, tileHeight, skewX, skewY } = map;
    const skewed = new TileMap({ orientation, tileWidth, tileHeight, ...exact({ skewX, skewY }) });
    // A map's layout is fixed once it is made, but nothing has used it yet.
    for (const field of ["skewX", "skewY", "projection"] as const)
      Object.defineProperty(map, field, { value: skewed[field] });
  });
}

/** Moves a layer's additions from its properties to its fields. */
export function readLayerAdditions(layer: Layer, source: Source): void {
  const { properties } = layer;
  restoreTypes(properties);
  take(properties, "flash", "number", (value) => (layer.flash = value));
  take(properties, "flashColor", "string", (value) => (layer.flashColor = value));
  if (layer.type !== "tile") return;
  take(properties, "marks", "boolean", (value) => (layer.marks = value));
  take(properties, "visible", "boolean", (value) => (layer.visible = value));
  const cells = properties.getTyped(`${PREFIX}cells`)?.value;
  if (typeof cells === "string") {
    if (readCellData(parseJson(cells), layer)) properties.delete(`${PREFIX}cells`);
    else
      source.warn(
        "invalid",
        `${PREFIX}cells is not JSON such as {"3,4": true}, so it stays an ordinary property.`,
      );
  }
  readLink(layer, source);
}

function readLink(layer: TileLayer, at: Source): void {
  const [source, name, hash] = ["link", "linkLayer", "linkHash"].map((key) => {
    const value = layer.properties.getTyped(PREFIX + key)?.value;
    return typeof value === "string" && value !== "" ? value : undefined;
  });
  if (source === undefined) return;
  layer.link = { location: at.context.locate(source, at.place), source, layer: name, hash };
  for (const key of ["link", "linkLayer", "linkHash"]) layer.properties.delete(PREFIX + key);
}

/** Takes in the additions of an object. */
export function readObjectAdditions(object: MapObject): void {
  const { properties, text } = object;
  restoreTypes(properties);
  takeExact(properties, (exact) => {
    if (text) object.text = { ...text, ...exact({ fontSize: text.fontSize ?? 16 }) };
  });
}

/** Takes in the additions of a tileset. Its columns have been read already. */
export function readTilesetAdditions(tileset: Tileset): void {
  const { properties, offsetX, offsetY, grid } = tileset;
  for (const name of ["columns", "keepColumns"]) properties.delete(PREFIX + name);
  restoreTypes(properties);
  takeExact(properties, (exact) => {
    Object.assign(tileset, exact({ offsetX, offsetY }));
    tileset.grid = grid && exact(grid);
  });
}

/** Takes in the additions of a tile. */
export function readTileAdditions(tile: Tile): void {
  const { properties, animation, imageRect } = tile;
  restoreTypes(properties);
  takeExact(properties, (exact) => Object.assign(tile, { imageRect: imageRect && exact(imageRect) }));
  take(properties, "durations", "string", (value) => {
    const exact = value.split(",").map(Number);
    // If the animation has been edited in Tiled since, that wins.
    if (animation?.every(({ duration }, index) => duration === wholeDuration(exact[index]!)))
      animation.forEach((frame, index) => Object.assign(frame, { duration: exact[index] }));
  });
}

/**
 * Gives `use` a function that puts back into a record the numbers that were rounded for Tiled. For each field, the
 * addition has the number written and the exact one. If the first has been edited in Tiled since, that wins.
 */
function takeExact(
  properties: Properties,
  use: (exact: <T extends object>(record: T) => T) => unknown,
): void {
  take(properties, "exact", "string", (listed) => {
    const pairs = parseJson(listed);
    const exactly = ([field, value]: [string, unknown]): [string, unknown] => {
      const pair = isFields(pairs) && pairs[field];
      return [field, Array.isArray(pair) && pair[0] === value && Number.isFinite(pair[1]) ? pair[1] : value];
    };
    use((record) => Object.fromEntries(Object.entries(record).map(exactly)) as typeof record);
  });
}

/** A frame's duration as Tiled can hold it. Only 0 may become 0, which stops an animation. */
export function wholeDuration(duration: number): number {
  return duration > 0 ? Math.min(2 ** 31 - 1, Math.round(duration) || 1) : duration;
}

interface Kinds {
  number: number;
  string: string;
  boolean: boolean;
}

/** Uses a property and removes it. One whose value does not fit stays an ordinary property. */
function take<K extends keyof Kinds>(
  properties: Properties,
  name: string,
  kind: K,
  use: (value: Kinds[K]) => unknown,
): void {
  const property: Property | undefined = properties.getTyped(PREFIX + name);
  if (typeof property?.value !== kind) return;
  try {
    use(property!.value as Kinds[K]);
    properties.delete(PREFIX + name);
  } catch (error) {
    if (!(error instanceof TilewrightError)) throw error;
  }
}
