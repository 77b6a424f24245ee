import type { MapObject } from "../core/map-object.ts";
import { type Observer, Observers, tilesetOf } from "../core/mutation.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { Tileset } from "../core/tileset.ts";

/**
 * Calls `onEdit` at any edit to a tileset, its tiles or their shapes. The tileset holds the listener, and not the reverse.
 * Returns a function that stops that.
 */
export function watchTileset(tileset: Tileset, onEdit: () => void): () => void {
  const observer = { hear: onEdit };
  const lists = [tileset.observers];
  for (const { shapes } of tileset.tiles.values())
    for (const shape of shapes) lists.push(observersOf(shape), ...templateObservers(shape));
  return join(lists, observer);
}

/**
 * Calls `onEdit` at any edit that a new reading of a map would lack: to the map, its templates, or a tileset that is not
 * shared. `onReport` hears all that the map reports, repairs and shared tilesets included. Returns a function that stops that.
 */
export function watchMap(
  map: TileMap,
  isShared: (tileset: Tileset) => boolean,
  onEdit: (isOfMap: boolean) => void,
  onReport: () => void,
): () => void {
  const own = map.tilesets.filter(({ tileset }) => !isShared(tileset));
  const objects = map.allLayers().flatMap((layer) => (layer.type === "object" ? layer.objects : []));
  // A generator may give many pieces one tileset or template, which must not collect their listeners.
  const stops = [
    ...own.map(({ tileset }) => watchTileset(tileset, () => onEdit(false))),
    join(objects.flatMap(templateObservers), { hear: () => onEdit(false) }),
    map.observe({
      hear({ thing }) {
        onReport();
        if (!map.isBeingRepaired && !tilesetOf(thing)) onEdit(true);
      },
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

/** Runs something that is no edit, though it may change the cells of these maps. */
export function overlook(maps: Iterable<TileMap>, act: () => void): void {
  const repaired = [...maps].filter((map) => !map.isBeingRepaired);
  for (const map of repaired) map.isBeingRepaired = true;
  try {
    act();
  } finally {
    for (const map of repaired) map.isBeingRepaired = false;
  }
}

function join(lists: readonly Observers[], observer: Observer): () => void {
  for (const list of lists) list.add(observer);
  return () => lists.forEach((list) => list.delete(observer));
}

function templateObservers({ template }: MapObject): Observers[] {
  return template ? [observersOf(template.object), ...templateObservers(template.object)] : [];
}

/** One template may serve both a map's objects and a tile's shapes. */
function observersOf(object: MapObject): Observers {
  return (object.ownObservers ??= new Observers());
}
