import { isAmong } from "../core/layer-lineage.ts";
import type { MapObject } from "../core/map-object.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { FOOTING } from "../grid/footing.ts";
import {
  classOf,
  type GroundObject,
  type LayerPlace,
  placeLayer,
  placeShape,
  readObject,
} from "./ground-object.ts";
import { overlapsArea } from "./overlap.ts";
import { checkQuery, type ObjectQuery } from "./query.ts";
import { objectsNear } from "./reach.ts";

/**
 * The objects of a map that match a query, or all of them, hidden ones included. Layers come back to front, and the
 * objects of each in the order of its list.
 *
 * @example const triggers = findObjects(map, { className: "Trigger", at: { x: hero.x, y: hero.y } });
 */
export function findObjects(map: TileMap, query: ObjectQuery = {}): GroundObject[] {
  return Array.from(matches(map, query), ([place, object]) => readObject(place, object));
}

/**
 * The first object that {@link findObjects} would give, or undefined.
 *
 * @example const start = findObject(map, { name: "start" });
 */
export function findObject(map: TileMap, query: ObjectQuery): GroundObject | undefined {
  for (const [place, object] of matches(map, query)) return readObject(place, object);
  return undefined;
}

/** The objects that match a query, each with the place of its layer, before any is read. */
export function* matches(map: TileMap, query: ObjectQuery): Generator<[LayerPlace, MapObject]> {
  checkQuery(checkMap(map), query);
  const { name, className, id, layer: chosen, at, area } = query;
  const spot = at && { x: at.x, y: at.y, width: 0, height: 0, z: at.z };
  const areas = [spot, area].filter((each) => each !== undefined);

  for (const layer of map.allLayers()) {
    if (layer.type !== "object" || (chosen !== undefined && !isAmong(layer, [chosen]))) continue;
    const place = placeLayer(map, layer);
    if (areas.some(({ z }) => z !== undefined && Math.abs(z - place.z) > FOOTING)) continue;
    for (const object of areas[0] ? objectsNear(place, areas[0]) : layer.objects) {
      if (id !== undefined && object.id !== id) continue;
      if (name !== undefined && object.name !== name) continue;
      if (className !== undefined && classOf(object) !== className) continue;
      if (areas.every((each) => overlapsArea(placeShape(place, object), each))) yield [place, object];
    }
  }
}
