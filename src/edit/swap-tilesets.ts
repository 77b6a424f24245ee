import { badArgument, quote } from "../core/errors.ts";
import { retain, retainedOf } from "../core/retained.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { Tileset } from "../core/tileset.ts";
import { assignValues, valuesOf } from "./values.ts";

/**
 * A copy of a tileset that has no file of its own, so that it can be changed for one map alone.
 *
 * @example replaceTileset(map, tileset, copyTileset(tileset));
 */
export function copyTileset(tileset: Tileset): Tileset {
  const copy = Object.assign(new Tileset(), {
    customTypes: tileset.customTypes,
    tileOrder: tileset.tileOrder,
  });
  copy.recut(tileset.cut);
  const values = valuesOf(tileset);
  for (const key of Object.keys(tileset.cut)) values.delete(key);
  assignValues(copy, values);
  for (const [id, tile] of tileset.tiles) assignValues(copy.record(id), valuesOf(tile));
  return copy;
}

/**
 * Puts another tileset in the place of one of a map's. Each cell and object then shows the other's tile of the same id.
 *
 * @example replaceTileset(map, summer, winter);
 */
export function replaceTileset(map: TileMap, tileset: Tileset, other: Tileset): void {
  if (!checkMap(map).tilesets.some((entry) => entry.tileset === tileset) || !(other instanceof Tileset))
    throw badArgument(`replaceTileset takes a map, one of its tilesets and another, not ${quote(tileset)}.`);
  if (tileset === other) return;
  // Room first, while each gid still has its old owner.
  map.ranges.separate(0, (each) => (each === tileset ? Math.max(each.idEnd, other.idEnd) : each.idEnd));
  // How the map's file refers to a tileset's file means nothing for another.
  const isSameFile = tileset.location === other.location;
  map.ranges.replace(
    map.tilesets.map((entry) =>
      entry.tileset === tileset
        ? retain({ ...entry, tileset: other }, isSameFile ? retainedOf(entry) : undefined)
        : entry,
    ),
  );
}
