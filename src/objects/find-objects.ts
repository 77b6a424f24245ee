import { isAmong } from "../core/layer-lineage.ts";
import type { MapObject } from "../core/map-object.ts";
import type { TileMap } from "../core/tile-map.ts";
import { FOOTING } from "../grid/footing.ts";
import type { World } from "../world/world.ts";
import type { ObjectClass, ObjectOf } from "./classes.ts";
import {
  classOf,
  type GroundObject,
  type LayerPlace,
  placeLayer,
  placeShape,
  readObject,
} from "./ground-object.ts";
import { overlapsArea } from "./overlap.ts";
import { mapsToSearch, type ObjectQuery } from "./query.ts";
import { objectsNear } from "./reach.ts";

type ClassQuery<Class> = ObjectQuery & { readonly className: Class };

/**
 * The objects that match a query, or all of them, hidden ones included, of a map or of a world's loaded maps. Layers
 * come back to front, and the objects of each in the order of its list.
 *
 * @example const triggers = findObjects(map, { className: "Trigger", at: { x: hero.x, y: hero.y } });
 */
export function findObjects<Class extends ObjectClass>(
  map: TileMap | World,
  query: ClassQuery<Class>,
): ObjectOf<Class>[];
/** The same for a query that names no one class. */
export function findObjects(map: TileMap | World, query?: ObjectQuery): ObjectOf[];
export function findObjects(map: TileMap | World, query: ObjectQuery = {}): GroundObject[] {
  return Array.from(matches(mapsToSearch(map, query), query), ([place, object]) => readObject(place, object));
}

/**
 * The first object that {@link findObjects} would give, or undefined.
 *
 * @example const start = findObject(map, { name: "start" });
 */
export function findObject<Class extends ObjectClass>(
  map: TileMap | World,
  query: ClassQuery<Class>,
): ObjectOf<Class> | undefined;
/** The same for a query that names no one class. */
export function findObject(map: TileMap | World, query: ObjectQuery): ObjectOf | undefined;
export function findObject(map: TileMap | World, query: ObjectQuery): GroundObject | undefined {
  for (const [place, object] of matches(mapsToSearch(map, query), query)) return readObject(place, object);
  return undefined;
}

/** An object that has not been read yet, with the place of its layer. */
export type Match = readonly [LayerPlace, MapObject];

/** The objects that match a query that has been checked. With `among`, only those are looked at. */
export function* matches(
  maps: readonly TileMap[],
  { name, className, id, layer: chosen, at, area }: ObjectQuery,
  among?: readonly MapObject[],
): Generator<Match> {
  const spot = at && { x: at.x, y: at.y, width: 0, height: 0, z: at.z };
  const areas = [spot, area].filter((each) => each !== undefined);

  for (const map of maps) {
    for (const layer of map.allLayers()) {
      if (layer.type !== "object" || (chosen !== undefined && !isAmong(layer, [chosen]))) continue;
      const place = placeLayer(map, layer);
      if (areas.some(({ z }) => z !== undefined && Math.abs(z - place.z) > FOOTING)) continue;
      const candidates =
        among?.filter((object) => object.layer === layer) ??
        (areas[0] ? objectsNear(place, areas[0]) : layer.objects);
      for (const object of candidates) {
        if (id !== undefined && object.id !== id) continue;
        if (name !== undefined && object.name !== name) continue;
        if (className !== undefined && classOf(object) !== className) continue;
        if (areas.every((each) => overlapsArea(placeShape(place, object), each))) yield [place, object];
      }
    }
  }
}
