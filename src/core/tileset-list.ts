import { TilewrightError } from "./errors.ts";
import { ID_MASK } from "./gid.ts";
import { retain, retainedOf } from "./retained.ts";
import type { Tileset } from "./tileset.ts";

/** A map's use of a tileset. */
export interface MapTileset {
  readonly tileset: Tileset;
  /** The gid that the tileset's tile 0 has in this map. It rises if an earlier tileset needs the room. */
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

/** Refuses a run of gids that would reach into the bits for flips. */
export function checkGidEnd(end: number): void {
  if (end > ID_MASK + 1)
    throw new TilewrightError("limit", "Together, the tilesets need tile ids beyond 2^28.");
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

/**
 * The list with each tileset moved up until none starts within the one before, or the same list if none does. Gaps
 * stay, since they may hold the ids of a tileset that is missing. A tileset that must move goes `slack` further.
 */
export function spacedOut(
  list: readonly MapTileset[],
  slack = 0,
  sizeOf = (tileset: Tileset): number => tileset.idEnd,
): readonly MapTileset[] {
  let end = 0;
  let by = 0;
  const spaced = list.map((entry) => {
    if (entry.firstgid + by < end) by = end - entry.firstgid + slack;
    const firstgid = entry.firstgid + by;
    end = firstgid + sizeOf(entry.tileset);
    return by > 0 ? retain({ ...entry, firstgid }, retainedOf(entry)) : entry;
  });
  if (by === 0) return list;
  checkGidEnd(end);
  return spaced;
}

/** For the entries of one list: the `firstgid`s that the same tilesets have in another. */
export function firstgidsIn(
  list: readonly MapTileset[],
  other: readonly MapTileset[],
): Map<MapTileset, number> {
  // A map may list a tileset twice, and then they pair up in order.
  const unpaired = new Map<Tileset, number[]>(other.map(({ tileset }) => [tileset, []]));
  for (const { tileset, firstgid } of other.toReversed()) unpaired.get(tileset)!.push(firstgid);
  return new Map(list.map((entry) => [entry, unpaired.get(entry.tileset)?.pop() ?? entry.firstgid]));
}

/** Makes a function from the gids of a map to others, given the new `firstgid` of each of its tilesets. */
export function renumbering(
  { tilesets }: { readonly tilesets: readonly MapTileset[] },
  firstgids: ReadonlyMap<MapTileset, number>,
): (gid: number) => number {
  if ([...firstgids].every(([entry, firstgid]) => entry.firstgid === firstgid)) return (gid) => gid;
  return (gid) => {
    const owner = ownerOf(tilesets, gid);
    const by = owner ? (firstgids.get(owner) ?? owner.firstgid) - owner.firstgid : 0;
    return (gid & ID_MASK) + by > ID_MASK ? gid : gid + by;
  };
}
