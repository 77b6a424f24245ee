// Which layer, object or tileset of one version of a map is which of another.

import type { Layer } from "../../core/layer.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { TileMap } from "../../core/tile-map.ts";
import type { MapTileset } from "../../core/tileset-list.ts";

/** What two items must share to be paired. An item for which any part is undefined sits that round out. */
export type Likeness<T> = (item: T) => readonly unknown[];

/** Pairs the items of two lists, trying each likeness in turn on those that are left. Equals pair up in order. */
export function pair<T>(first: readonly T[], second: readonly T[], ...likenesses: Likeness<T>[]): Map<T, T> {
  const pairs = new Map<T, T>();
  const taken = new Set<T>();
  for (const likeness of likenesses) {
    const keyOf = (item: T): string | undefined => {
      const parts = likeness(item);
      return parts.includes(undefined) ? undefined : JSON.stringify(parts);
    };
    const waiting = new Map<string | undefined, T[]>();
    for (const item of second.toReversed()) {
      const key = taken.has(item) ? undefined : keyOf(item);
      if (key !== undefined && !waiting.get(key)?.push(item)) waiting.set(key, [item]);
    }
    for (const item of waiting.size > 0 ? first : []) {
      const other = pairs.has(item) ? undefined : waiting.get(keyOf(item))?.pop();
      if (other === undefined) continue;
      pairs.set(item, other);
      taken.add(other);
    }
  }
  return pairs;
}

/** Every object of a map, layer by layer. */
export function objectsOf(map: TileMap): MapObject[] {
  return map.allLayers().flatMap((layer) => (layer.type === "object" ? layer.objects : []));
}

/** Pairs layers by id. Where a file has no ids, names count for more. */
export function pairLayers(a: TileMap, b: TileMap): Map<Layer, Layer> {
  const byId: Likeness<Layer> = ({ type, id }) => [type, id];
  const byName: Likeness<Layer> = ({ type, name }) => [type, name];
  const rest = a.layerIds.lasting && b.layerIds.lasting ? [byId, byName] : [byName, byId];
  return pair(a.allLayers(), b.allLayers(), ({ type, id, name }) => [type, id, name], ...rest);
}

/** Pairs objects by id. Where a file has no ids, what and where they are counts for more. */
export function pairObjects(a: TileMap, b: TileMap): Map<MapObject, MapObject> {
  const looks: Likeness<MapObject> = ({ name, className, shape, x, y }) => [name, className, shape, x, y];
  const rest: Likeness<MapObject>[] =
    a.objectIds.lasting && b.objectIds.lasting
      ? []
      : [looks, ({ name, shape }) => [name || undefined, shape]];
  return pair(
    objectsOf(a),
    objectsOf(b),
    (object) => [object.id, ...looks(object)],
    ...rest,
    ({ id }) => [id],
  );
}

/** Signs that two tilesets are the same one, even if they were added apart. */
export const SAME_TILESET: Likeness<MapTileset>[] = [
  ({ tileset }) => [tileset.location],
  ({ tileset: { location, name, image, tileWidth, tileHeight } }) => [
    location ? undefined : name,
    image?.location ?? image?.source,
    tileWidth,
    tileHeight,
  ],
];

/** Pairs tilesets by their files, or failing that by name or image. */
export function pairTilesets(a: TileMap, b: TileMap): Map<MapTileset, MapTileset> {
  return pair(
    a.tilesets,
    b.tilesets,
    ...SAME_TILESET,
    ({ tileset }) => [tileset.name],
    ({ tileset: { image } }) => [image?.location ?? image?.source],
    ({ tileset, firstgid }) => [tileset.image ? undefined : firstgid, tileset.tileCount],
  );
}
