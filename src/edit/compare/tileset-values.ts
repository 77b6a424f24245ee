import { Tile } from "../../core/tile.ts";
import type { Tileset } from "../../core/tileset.ts";
import { differingKeys, type Values, valuesOf } from "../values.ts";

/** The values of a tile of a tileset. A plain tile of a sheet has the defaults; one that a collection lacks has none. */
export function tileValues(tileset: Tileset, id: number): Values | undefined {
  const tile = tileset.tiles.get(id) ?? (tileset.image ? new Tile(tileset, id) : undefined);
  return tile && valuesOf(tile);
}

/** The ids of the tiles that have data in any of some tilesets, in order. */
export function tileIdsOf(...tilesets: (Tileset | undefined)[]): number[] {
  return [...new Set(tilesets.flatMap((tileset) => [...(tileset?.tiles.keys() ?? [])]))].toSorted(
    (a, b) => a - b,
  );
}

/** Whether two tilesets hold the same. One that could not be read is taken to, if it is the same file. */
export function sameTileset(a: Tileset | undefined, b: Tileset | undefined): boolean {
  if (!a || !b || a === b) return a === b;
  if ([a, b].some(({ ownFile }) => ownFile?.state === "missing")) return a.location === b.location;
  const sameTile = (id: number): boolean => {
    const [first, second] = [tileValues(a, id), tileValues(b, id)];
    return first !== undefined && second !== undefined && differingKeys(first, second).length === 0;
  };
  return differingKeys(valuesOf(a), valuesOf(b)).length === 0 && tileIdsOf(a, b).every(sameTile);
}
