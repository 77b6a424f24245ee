import { printable } from "../../core/errors.ts";
import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import { ID_MASK } from "../../core/gid.ts";
import type { MapImage } from "../../core/image.ts";
import { MapObject } from "../../core/map-object.ts";
import { Properties, type Property } from "../../core/properties.ts";
import { retainedOf } from "../../core/retained.ts";
import { Tile } from "../../core/tile.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { TileMap } from "../../core/tile-map.ts";
import { Tileset } from "../../core/tileset.ts";
import { ownerOf } from "../../core/tileset-list.ts";
import { chunksOfAll } from "../copy-cells.ts";
import { unknownIn } from "../same.ts";
import {
  blankLayer,
  nameOf,
  OVERRIDE,
  PROPERTY,
  sameValue,
  STORAGE,
  type Values,
  valuesOf,
} from "../values.ts";
import { atKey, atLayer, atObject, sentence, type Whereabouts } from "./findings.ts";
import { referenceValues, tileIdsOf, TilesetValues } from "./tileset-values.ts";

/**
 * All that a map holds as lines that each say where they are, for a tool that compares text. Neither the format nor the
 * numbering of gids shows in them. Paths are as the map's file has them.
 */
export function listMap(map: TileMap): string[] {
  const lines: string[] = [];
  const folder = map.location?.replace(/[^/]*$/, "") ?? "";
  const say = (where: Whereabouts, words: string): void => void lines.push(printable(sentence(where, words)));
  const list = (where: Whereabouts, values: Values, defaults: Values = new Map()): void => {
    for (const [key, value] of values) {
      if (value === undefined || key.startsWith(STORAGE) || sameValue(key, value, defaults.get(key)))
        continue;
      if (key === "gid") say(atKey(where, key), spellTiles(map, [value as number]));
      else
        say(
          atKey(where, key),
          key.startsWith(OVERRIDE) ? "overrides its template" : spell(key, value, folder),
        );
    }
  };

  list({}, valuesOf(map), valuesOf(new TileMap({ tileWidth: 1, width: 0, height: 0 })));
  const plainTileset = new Tileset();
  for (const entry of map.tilesets) {
    const { tileset } = entry;
    const where = { tileset: tileset.name };
    const source = retainedOf(entry)?.source;
    say(where, typeof source === "string" ? `in ${JSON.stringify(source)}` : "in the map");
    list(where, referenceValues(entry));
    const values = new TilesetValues(tileset);
    list(where, values.own, valuesOf(plainTileset).set("name", tileset.name));
    for (const tile of tileIdsOf(values))
      list({ ...where, tile }, values.tile(tile)!, valuesOf(new Tile(plainTileset, 0)));
  }
  const plainObject = valuesOf(new MapObject());
  for (const layer of map.allLayers()) {
    const where = atLayer(layer);
    say(
      where,
      layer.type === "group" ? "a group" : `${layer.type === "tile" ? "a" : "an"} ${layer.type} layer`,
    );
    list(where, valuesOf(layer), valuesOf(blankLayer(layer.type)).set("name", layer.name));
    if (layer.type === "tile") listCells(layer, (field, words) => say({ ...where, field }, words));
    for (const object of layer.type === "object" ? layer.objects : []) {
      say(atObject(object), `${object.shape} at (${object.x}, ${object.y})`);
      const values = valuesOf(object);
      for (const key of ["shape", "x", "y"]) values.delete(key);
      list(atObject(object), values, plainObject);
    }
  }
  return lines;
}

/** A line for each row of each chunk, so that a line stays short and a stroke changes few. */
function listCells(layer: TileLayer, say: (field: string, words: string) => void): void {
  const map = layer.map!;
  const runs = chunksOfAll(layer).flatMap(({ col, row }) =>
    Array.from({ length: CHUNK_SIZE }, (_, down) => ({ col, row: row + down, width: CHUNK_SIZE, height: 1 })),
  );
  for (const run of runs.toSorted((a, b) => a.row - b.row || a.col - b.col)) {
    const gids = [...layer.read(run)];
    gids.length = gids.findLastIndex(Boolean) + 1;
    if (gids.length > 0)
      say(
        `from (${run.col}, ${run.row})`,
        layer.marks ? gids.map((mark) => mark || ".").join(" ") : spellTiles(map, gids),
      );
  }
  for (const { col, row, data } of layer.allData().toSorted((a, b) => a.row - b.row || a.col - b.col))
    say(`data of (${col}, ${row})`, JSON.stringify(data));
}

/** Local ids, each with a letter for each flip, and a tileset's name wherever that changes. */
function spellTiles({ tilesets }: TileMap, gids: readonly number[]): string {
  let last: unknown;
  const words = gids.map((gid) => {
    if (gid === 0) return ".";
    const owner = ownerOf(tilesets, gid);
    const name = owner === last ? "" : `${owner?.tileset.name ?? ""}:`;
    last = owner;
    const flips = ["h", "v", "d", "r"].filter((_, bit) => (gid >>> (31 - bit)) & 1).join("");
    return `${name}${(gid & ID_MASK) - (owner?.firstgid ?? 0)}${flips}`;
  });
  return words.join(" ");
}

function spell(key: string, value: unknown, folder: string): string {
  if (key === "image") {
    const { source, embedded, transparentColor } = value as MapImage;
    const sum = embedded
      ?.reduce((hash, byte) => Math.imul(hash ^ byte, 0x1000193) >>> 0, 0x811c9dc5)
      .toString(16);
    return `${sum ? `embedded, digest ${sum}` : JSON.stringify(source)}${transparentColor ? `, without ${transparentColor}` : ""}`;
  }
  if (key === "template")
    return JSON.stringify(relativeTo(folder, Reflect.get(value as object, "location") as string));
  if (key === "link") return JSON.stringify(value, ["source", "layer"]);
  return JSON.stringify(
    key.startsWith(PROPERTY) ? plainProperty(value as Property) : value,
    (_key, part: unknown) => {
      if (part instanceof Properties)
        return Object.fromEntries([
          ...Array.from(part.own(), ([name, each]) => [name, plainProperty(each)] as const),
          ...Object.entries(unknownIn(part) ?? {}),
        ]);
      if (part instanceof Map) return Object.fromEntries(part as Map<string, unknown>);
      if (!(part instanceof MapObject))
        return typeof part === "object" && part && unknownIn(part) ? { ...part, ...unknownIn(part) } : part;
      const plain = valuesOf(new MapObject());
      const own = [...valuesOf(part)].filter(
        ([name, each]) => name !== "template" && !sameValue(name, each, plain.get(name)),
      );
      return Object.fromEntries(
        own.map(([name, each]) => [
          nameOf(name),
          name.startsWith(PROPERTY) ? plainProperty(each as Property) : each,
        ]),
      );
    },
  );
}

/** A property's bare value, if that tells all. */
function plainProperty(property: Property): unknown {
  const { type, customType } = property;
  const value =
    property.type === "list"
      ? property.value.map(plainProperty)
      : property.type === "class"
        ? Object.fromEntries(
            Array.from(property.value.own(), ([name, member]) => [name, plainProperty(member)]),
          )
        : property.value;
  const isTold =
    /^(?:string|int|bool|list|class)$/.test(type) || (type === "float" && !Number.isInteger(value));
  return isTold && !customType && !unknownIn(property)
    ? value
    : { [customType ?? type]: value, ...unknownIn(property) };
}

function relativeTo(folder: string, location: string): string {
  if (location.startsWith(folder) || folder === "/")
    return location.slice(location.startsWith(folder) ? folder.length : 0);
  const parent = folder.replace(/[^/]*\/$/, "");
  return parent === folder ? location : `../${relativeTo(parent, location)}`;
}
