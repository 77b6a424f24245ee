import type { MapObject } from "../core/map-object.ts";
import { type Observer, Observers, tilesetOf } from "../core/mutation.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { Tileset } from "../core/tileset.ts";

/** Calls `onEdit` at any edit to a tileset, its tiles or their shapes. The tileset holds the listener, and not the reverse. */
export function watchTileset(tileset: Tileset, onEdit: () => void): void {
  const observer = { hear: onEdit };
  tileset.observers.add(observer);
  for (const { shapes } of tileset.tiles.values()) {
    for (const shape of shapes) {
      watchObject(shape, observer);
      watchTemplates(shape, observer);
    }
  }
}

/**
 * Calls `onEdit` at any edit that a new reading of a map would lack: to the map, its templates, or a tileset that is not
 * shared. `onReport` hears all that the map reports, repairs and shared tilesets included. Returns a function that stops that.
 */
export function watchMap(
  map: TileMap,
  isShared: (tileset: Tileset) => boolean,
  onEdit: () => void,
  onReport: () => void,
): () => void {
  let listener: (() => void) | undefined = onEdit;
  const observer = { hear: (): void => listener?.() };
  for (const { tileset } of map.tilesets) if (!isShared(tileset)) watchTileset(tileset, observer.hear);
  for (const layer of map.allLayers())
    if (layer.type === "object") for (const object of layer.objects) watchTemplates(object, observer);
  const stop = map.observe({
    hear({ thing }) {
      onReport();
      if (!map.isBeingRepaired && !tilesetOf(thing)) observer.hear();
    },
  });
  return () => {
    listener = undefined;
    stop();
  };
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

function watchTemplates({ template }: MapObject, observer: Observer): void {
  for (; template; template = template.object.template) watchObject(template.object, observer);
}

/** One template may serve both a map's objects and a tile's shapes. */
function watchObject(object: MapObject, observer: Observer): void {
  (object.ownObservers ??= new Observers()).add(observer);
}
