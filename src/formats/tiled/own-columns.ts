// Gives a sheet that was written with the columns that fit its image its own columns back, and so its ids.

import { ID_MASK } from "../../core/gid.ts";
import { retain, retainedOf } from "../../core/retained.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { Tileset } from "../../core/tileset.ts";
import { ownerOf } from "../../core/tileset-list.ts";
import type { Tile } from "../../core/tile.ts";
import { PREFIX } from "../source.ts";
import { RecutIds } from "./recut-ids.ts";

const OWN_COLUMNS = `${PREFIX}ownColumns`;

/**
 * Renumbers a map that has just been read for the sheets that name their own columns. A sheet stays as Tiled cuts it if
 * a tile beyond those has come into use.
 */
export function restoreColumns(map: TileMap): void {
  const layers = map.allLayers();
  const columns = new Map<Tileset, number>();
  for (const { tileset } of map.tilesets) {
    const own = tileset.properties.get(OWN_COLUMNS);
    if (typeof own !== "number" || tileset.location !== undefined) continue;
    tileset.properties.delete(OWN_COLUMNS);
    const fits = Number.isInteger(own) && own > 0 && own < tileset.columns;
    if (fits && idsNamedBy(tileset).every((id) => id % tileset.columns < own)) columns.set(tileset, own);
  }
  const note = (gid: number): void => {
    const { tileset, firstgid } = ownerOf(map.tilesets, gid) ?? {};
    if (tileset && ((gid & ID_MASK) - firstgid!) % tileset.columns >= columns.get(tileset)!)
      columns.delete(tileset);
  };
  for (const layer of layers) {
    if (layer.type === "object") for (const { gid } of layer.objects) note(gid);
    if (layer.type !== "tile") continue;
    // The digest of a linked layer is of its ids.
    if (layer.link) return;
    if (!layer.marks) layer.forEach(note);
  }
  if (columns.size === 0) return;

  const recutIds = new RecutIds(map.tilesets, columns);
  for (const layer of layers) {
    if (layer.type === "object") for (const object of layer.objects) object.gid = recutIds.gid(object.gid);
    if (layer.type === "tile" && !layer.marks)
      layer.forEach((gid, col, row) => layer.chunks.set(col, row, recutIds.gid(gid)));
  }
  map.ranges.replace(
    map.tilesets.map((entry) => {
      const tileset = columns.has(entry.tileset) ? recut(entry.tileset, recutIds) : entry.tileset;
      return retain({ tileset, firstgid: recutIds.firstgid(entry) }, retainedOf(entry));
    }),
  );
}

function idsNamedBy({ tiles, wangSets }: Tileset): number[] {
  return [
    ...[...tiles.values()].flatMap(({ id, animation = [] }) => [id, ...animation.map(({ tile }) => tile)]),
    ...wangSets.flatMap((set) => [set.tile, ...set.colors.map(({ tile }) => tile), ...set.tiles.keys()]),
  ];
}

/** A sheet with its new columns, and all its data under the new ids. */
function recut(old: Tileset, recutIds: RecutIds): Tileset {
  const { image, tileWidth, tileHeight, margin, spacing, customTypes } = old;
  const columns = recutIds.columns.get(old);
  const id = (tile: number): number => recutIds.id(old, tile);
  const renumbered = <T extends { tile: number }>(record: T): T =>
    retain({ ...record, tile: id(record.tile) }, retainedOf(record));

  const tileset = copy(old, new Tileset({ image, tileWidth, tileHeight, margin, spacing, columns }));
  Object.assign(tileset, { customTypes, tileOrder: old.tileOrder?.map(id) });
  for (const tile of old.tiles.values())
    Object.assign(copy(tile, tileset.record(id(tile.id))), { animation: tile.animation?.map(renumbered) });
  tileset.wangSets = old.wangSets.map((set) => ({
    ...renumbered(set),
    colors: set.colors.map(renumbered),
    tiles: new Map(Array.from(set.tiles, ([tile, marks]) => [id(tile), marks])),
  }));
  return tileset;
}

function copy<T extends Tileset | Tile>(from: T, to: T): T {
  from.fields.forEach((value, slot) => (to.fields[slot] = value ?? to.fields[slot]));
  to.retained = from.retained;
  for (const [name, property] of from.properties.own()) to.properties.setTyped(name, property);
  return to;
}
