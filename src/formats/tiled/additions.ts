// What the model has and Tiled lacks is stored in custom properties, which Tiled keeps. Reading takes them out again.

import { TilewrightError } from "../../core/errors.ts";
import type { Layer } from "../../core/layer.ts";
import type { Properties, Property } from "../../core/properties.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import type { Tileset } from "../../core/tileset.ts";
import { readCellData } from "../cell-data.ts";
import { numberOf } from "../scalars.ts";
import { parseJson, type Source } from "../source.ts";

/** What the names of those properties start with. */
export const PREFIX = "tilewright:";

/** The fields of a map that are stored so, with their defaults. */
export const MAP_ADDITIONS = { x: 0, y: 0, z: 0, scale: 1 } as const;

/** Moves a map's additions from its properties to its fields. */
export function readMapAdditions(map: TileMap): void {
  for (const field of Object.keys(MAP_ADDITIONS) as (keyof typeof MAP_ADDITIONS)[])
    take(map.properties, field, "number", (value) => (map[field] = value));
}

/** Moves a layer's additions from its properties to its fields. */
export function readLayerAdditions(layer: Layer, source: Source): void {
  const { properties } = layer;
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

/** The number of columns that a sheet was cut into, where that is not what fits its image. */
export function statedColumnsOf(tileset: Source): number | undefined {
  const list = tileset.at("properties");
  const property = Array.isArray(list.value)
    ? list.items().find((item) => item.get("name") === `${PREFIX}columns`)
    : undefined;
  const columns = numberOf(property?.get("value"));
  return Number.isInteger(columns) && columns > 0 ? columns : undefined;
}

/** Takes in the additions of a tileset and its tiles. */
export function readTilesetAdditions(tileset: Tileset): void {
  tileset.properties.delete(`${PREFIX}columns`);
  for (const tile of tileset.tiles.values()) {
    take(tile.properties, "durations", "string", (value) => {
      const exact = value.split(",").map(Number);
      // If the animation has been edited in Tiled since, that wins.
      if (tile.animation?.every(({ duration }, index) => duration === wholeDuration(exact[index]!)))
        Object.assign(tile, {
          animation: tile.animation.map((frame, index) => ({ ...frame, duration: exact[index]! })),
        });
    });
  }
}

/** A frame's duration as Tiled can hold it. Only 0 may become 0, which stops an animation. */
export function wholeDuration(duration: number): number {
  return duration > 0 ? Math.max(1, Math.round(duration)) : duration;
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
