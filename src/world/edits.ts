import type { MapObject } from "../core/map-object.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { Tileset } from "../core/tileset.ts";

/** Calls `onEdit` at any edit to a tileset, its tiles or their shapes. The tileset holds the listener, and not the reverse. */
export function watchTileset(tileset: Tileset, onEdit: () => void): void {
  tileset.watchers.add(onEdit);
  for (const { shapes } of tileset.tiles.values()) {
    for (const shape of shapes) {
      watchObject(shape, onEdit);
      watchTemplates(shape, onEdit);
    }
  }
}

/**
 * Calls `onEdit` at any edit that a new reading of a map would lack: to the map, its templates, or a tileset that is not
 * shared. Returns a function that stops that.
 */
export function watchMap(
  map: TileMap,
  isShared: (tileset: Tileset) => boolean,
  onEdit: () => void,
): () => void {
  let listener: (() => void) | undefined = onEdit;
  const report = (): void => listener?.();
  for (const { tileset } of map.tilesets) if (!isShared(tileset)) watchTileset(tileset, report);
  for (const layer of map.allLayers())
    if (layer.type === "object") for (const object of layer.objects) watchTemplates(object, report);
  map.changes.onEdit = report;
  return () => (listener = undefined);
}

/** Runs something that is no edit, though it may renumber the cells of these maps. */
export function overlook(maps: Iterable<TileMap>, act: () => void): void {
  const watched = Array.from(maps, ({ changes }) => ({ changes, onEdit: changes.onEdit }));
  for (const { changes } of watched) changes.onEdit = undefined;
  try {
    act();
  } finally {
    for (const { changes, onEdit } of watched) changes.onEdit = onEdit;
  }
}

function watchTemplates({ template }: MapObject, onEdit: () => void): void {
  for (; template; template = template.object.template) watchObject(template.object, onEdit);
}

/** One template may serve both a map's objects and a tile's shapes. */
function watchObject(object: MapObject, onEdit: () => void): void {
  (object.watchers ??= new Set()).add(onEdit);
}
