import { badArgument, quote } from "../core/errors.ts";
import type { Layer } from "../core/layer.ts";
import { detachLayer, insertLayer, type LayerParent } from "../core/layer-tree.ts";
import { traitsOf } from "../core/map-formats.ts";
import { completeLayout } from "../core/map-layout.ts";
import { MapObject } from "../core/map-object.ts";
import type { Thing } from "../core/mutation.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import { Tile } from "../core/tile.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import type { Tileset } from "../core/tileset.ts";
import { copyCells } from "./copy-cells.ts";
import { setMapSize } from "./resize.ts";
import { same, sameImage } from "./same.ts";
import { takeOrigin, withVersion } from "./take-origin.ts";
import { showsTheSame } from "./tile-mapping.ts";
import { assignValues, blankLayer, differingKeys, setValue, UNKNOWN, valuesOf } from "./values.ts";

/**
 * Makes a map equal to another version of itself, by changing only what differs. Its layers, objects and tilesets stay the
 * same things, so colliders, listeners and a history follow. Both must have the same grid.
 *
 * @example updateMap(map, await loadMap(savedGame));
 */
export function updateMap(map: TileMap, version: TileMap): void {
  checkSameGrid(map, version);
  if (map === version) return;
  if (map.bounds && (map.width !== version.width || map.height !== version.height))
    setMapSize(map, version.width, version.height);
  // Layered JSON may have keys of its author's that no other format can hold, such as a layer's "type".
  const keepsKeys = traitsOf(map).hasAuthorsKeys && !traitsOf(version).hasAuthorsKeys;
  const ownKeys = (thing: TileMap | Layer, source: TileMap | Layer): string[] =>
    Object.keys((keepsKeys && thing.retained) || {})
      .filter((key) => !valuesOf(source).has(UNKNOWN + key))
      .map((key) => UNKNOWN + key);
  updateValues(map, version, "width", "height", ...ownKeys(map, version));
  updateTilesets(map, version);

  const layers = new Map(map.allLayers().map((layer) => [`${layer.type} ${layer.id}`, layer]));
  const objects = new Map(
    map
      .allLayers()
      .flatMap((layer) =>
        layer.type === "object" ? layer.objects.map((each) => [each.id, each] as const) : [],
      ),
  );
  const updateLayers = (parent: LayerParent, sources: readonly Layer[]): void => {
    sources.forEach((source, index) => {
      let layer = take(layers, `${source.type} ${source.id}`);
      if (!layer)
        map.layerIds.admitAs((layer = assignValues(blankLayer(source.type), valuesOf(source))), source.id);
      insertLayer(parent, layer, index);
      updateValues(layer, source, ...ownKeys(layer, source));
      if (layer.type === "group" && source.type === "group") updateLayers(layer, source.layers);
      if (layer.type === "tile" && source.type === "tile") updateCells(layer, source);
      if (layer.type === "object" && source.type === "object") updateObjects(layer, source, objects);
    });
  };
  updateLayers(map, version.layers);
  for (const object of objects.values()) object.layer?.removeObject(object);
  for (const layer of layers.values()) if (layer.map) detachLayer(layer);
  map.layerIds.next = Math.max(map.layerIds.next, version.layerIds.next);
  map.objectIds.next = Math.max(map.objectIds.next, version.objectIds.next);
  takeOrigin(map, version);
}

/** Throws unless two maps differ only in what a map can change. */
export function checkSameGrid(map: TileMap, version: TileMap): void {
  const [ours, theirs] = [completeLayout(checkMap(map)), completeLayout(checkMap(version))];
  for (const [field, value] of Object.entries(theirs)) {
    if (field !== "width" && field !== "height" && value !== Reflect.get(ours, field))
      throw badArgument(`A map's ${field} can't change, but the other version's is ${quote(value)}.`);
  }
}

function take<K, T>(items: Map<K, T>, key: K): T | undefined {
  const item = items.get(key);
  items.delete(key);
  return item;
}

function updateValues(thing: Thing, source: Thing, ...skipped: string[]): void {
  const values = valuesOf(source);
  for (const key of differingKeys(valuesOf(thing), values))
    if (!skipped.includes(key)) setValue(thing, key, values.get(key));
}

function updateCells(layer: TileLayer, source: TileLayer): void {
  // Revisions of the other layer's cells say nothing of this one's.
  if (layer.link && layer.link === source.link) layer.link = { ...layer.link, revision: 0 };
  copyCells(source, layer, (gid) => gid);
  for (const { col, row } of layer.allData())
    if (source.getData(col, row) === undefined) layer.putData(col, row, undefined);
  for (const { col, row, data } of source.allData())
    if (!same(layer.getData(col, row), data)) layer.putData(col, row, structuredClone(data));
}

function updateObjects(layer: ObjectLayer, source: ObjectLayer, unclaimed: Map<number, MapObject>): void {
  const wanted = new Set(source.objects.map(({ id }) => id));
  for (const object of layer.objects) if (!wanted.has(object.id)) layer.removeObject(object);
  source.objects.forEach((other, index) => {
    let object = take(unclaimed, other.id);
    if (object && object.template?.location === other.template?.location)
      updateValues(object, other, "template");
    else {
      object?.layer?.removeObject(object);
      layer.map!.objectIds.admitAs((object = assignValues(new MapObject(), valuesOf(other))), other.id);
    }
    if (object.layer !== layer || layer.indexOf(object) !== index) layer.addObject(object, index);
  });
}

function updateTilesets(map: TileMap, version: TileMap): void {
  const unclaimed = new Set(map.tilesets.map(({ tileset }) => tileset));
  // One that both maps hold stands for itself alone.
  const common = new Set(
    version.tilesets.map(({ tileset }) => tileset).filter((each) => unclaimed.delete(each)),
  );
  const wanted = version.tilesets.map(({ tileset: source, firstgid }) => {
    const able = common.has(source) ? [] : [...unclaimed].filter((each) => canBecome(each, source));
    const own = able.find(({ location }) => location === source.location) ?? able[0];
    if (own) updateTileset(own, source);
    if (own) unclaimed.delete(own);
    return { tileset: own ?? source, firstgid };
  });
  const isAmong = (list: typeof wanted, entry: (typeof wanted)[number]): boolean =>
    list.some(({ tileset, firstgid }) => tileset === entry.tileset && firstgid === entry.firstgid);
  for (const entry of map.tilesets) if (!isAmong(wanted, entry)) map.removeTileset(entry.tileset);
  for (const entry of wanted)
    if (!isAmong([...map.tilesets], entry)) map.addTileset(entry.tileset, entry.firstgid);
}

/** Whether a tileset differs from another only in what can be changed. */
function canBecome(tileset: Tileset, other: Tileset): boolean {
  const cut = ({ image, tileWidth, tileHeight, margin, spacing, columns, tiles }: Tileset): unknown[] =>
    image
      ? [tileWidth, tileHeight, margin, spacing, columns]
      : [...tiles.keys()].filter((id) => !other.has(id));
  return showsTheSame(tileset, other) && !tileset.image === !other.image && same(cut(tileset), cut(other));
}

function updateTileset(tileset: Tileset, source: Tileset): void {
  const { dataRevision } = tileset;
  if (source.image && (!sameImage(tileset.image, source.image) || tileset.tileCount !== source.tileCount))
    tileset.setImage(source.image);
  updateValues(tileset, source, "image", "tileWidth", "tileHeight");
  tileset.location = source.location;
  tileset.ownFile = withVersion(tileset.ownFile, source.ownFile);
  for (const id of new Set([...tileset.tiles.keys(), ...source.tiles.keys()])) {
    const tile = source.tiles.get(id) ?? new Tile(source, id);
    if (tile.image && !tileset.has(id)) tileset.addTile(tile.image, { id, rect: tile.imageRect });
    updateValues(tileset.record(id), tile);
  }
  if (tileset.ownFile && source.ownFile?.state === "held" && tileset.dataRevision !== dataRevision)
    tileset.ownFile = { ...tileset.ownFile, overlaid: true };
}
