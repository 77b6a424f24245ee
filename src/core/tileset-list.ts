import { badArgument, checkWhole } from "./errors.ts";
import { ID_MASK } from "./gid.ts";
import type { Tileset } from "./tileset.ts";

/** A map's use of a tileset. */
export interface MapTileset {
  readonly tileset: Tileset;
  /** The gid that the tileset's tile 0 has in this map. */
  readonly firstgid: number;
}

/** The tile that a gid stands for. */
export interface ResolvedTile {
  readonly tileset: Tileset;
  /** Its local id, counted from 0. */
  readonly id: number;
}

/** The first gid after every tileset of a list that is sorted by `firstgid`. */
export function nextFreeGid(list: readonly MapTileset[]): number {
  const last = list.at(-1);
  return last ? last.firstgid + Math.max(1, last.tileset.idEnd) : 1;
}

/** A list with one more tileset in it, still sorted by `firstgid`. Of two that start together, the later wins. */
export function withTileset(list: readonly MapTileset[], tileset: Tileset, firstgid: number): MapTileset[] {
  if (checkWhole("firstgid", firstgid, 1) > ID_MASK)
    throw badArgument(`firstgid ${firstgid} is over 2^28 - 1.`);
  return list.toSpliced(list.findLastIndex((entry) => entry.firstgid <= firstgid) + 1, 0, {
    tileset,
    firstgid,
  });
}

/** The tileset with the largest `firstgid` not above a gid, whether or not it has that many tiles. */
export function ownerOf(list: readonly MapTileset[], gid: number): MapTileset | undefined {
  const id = gid & ID_MASK;
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle]!.firstgid <= id) low = middle + 1;
    else high = middle;
  }
  return list[low - 1];
}
