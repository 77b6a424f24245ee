// Joins what taking a step back does to a map's list of tilesets with what has been done to it from outside.

import { retain, retainedOf } from "../../core/retained.ts";
import { type MapTileset, nextFreeGid, spacedOut } from "../../core/tileset-list.ts";
import { Pairing } from "../compare/pairing.ts";

type List = readonly MapTileset[];

/** For the entries of one list: those of another that have the same tileset, or one that has taken its place. */
export function pairEntries(list: List, other: List): Map<MapTileset, MapTileset> {
  const numbers = new Map(list.map(({ tileset }, index) => [tileset, index]));
  const pairing = new Pairing(list, other).all(({ tileset }) => [numbers.get(tileset) ?? -1]);
  const paired = new Set([...pairing.pairs].flat());
  /** How many of the paired ones come before each. */
  const ranks = new Map<MapTileset, number>();
  for (const entries of [list, other])
    entries.reduce((rank, entry) => (ranks.set(entry, rank), rank + Number(paired.has(entry))), 0);
  return pairing.all((entry) => [ranks.get(entry)]).pairs;
}

/** A list, and which of its entries each entry of two others has become. */
export interface MergedList {
  readonly list: List;
  readonly ofNow: Map<MapTileset, MapTileset>;
  readonly ofReverted: Map<MapTileset, MapTileset>;
}

/**
 * A step left the list `left`, which has become `now` from outside, and `reverted` by taking the step back. The entries
 * of `now` that are `used` stay in any case. Unless the step `changesTilesets`, the numbering stays that of `now`.
 */
export function mergeLists(
  { now, left, reverted }: Record<"now" | "left" | "reverted", List>,
  used: ReadonlySet<MapTileset>,
  changesTilesets: boolean,
): MergedList {
  const [earlier, later] = [pairEntries(now, left), pairEntries(reverted, left)];
  const present = new Map(Array.from(earlier, ([entry, twin]) => [twin, entry]));
  const others = new Set(now);
  const rows: { entry: MapTileset; now?: MapTileset | undefined; reverted?: MapTileset | undefined }[] = [];
  for (const entry of reverted) {
    const twin = later.get(entry);
    const own = twin
      ? present.get(twin)
      : [...others].find((each) => each.tileset === entry.tileset && !earlier.has(each));
    const isOfStep = twin?.tileset !== entry.tileset;
    if (!own && !isOfStep) continue;
    const source = own && !(isOfStep && twin && isAlike(own, twin)) ? own : entry;
    others.delete(own!);
    rows.push({ entry: startingAt(source, entry.firstgid), now: own, reverted: entry });
  }
  for (const entry of others) {
    const twin = earlier.get(entry);
    if (twin && isAlike(entry, twin) && !used.has(entry)) continue;
    const free = nextFreeGid(rows.slice(-1).map((row) => row.entry));
    rows.push({ entry: startingAt(entry, Math.max(entry.firstgid, free)), now: entry });
  }
  if (!changesTilesets) {
    for (const row of rows) row.entry = row.now!;
    rows.sort((a, b) => now.indexOf(a.entry) - now.indexOf(b.entry));
  }

  const entries = rows.map(({ entry }) => entry);
  const list = spacedOut(
    entries.length === now.length && entries.every((each, at) => each === now[at]) ? now : entries,
  );
  const from = (side: "now" | "reverted"): Map<MapTileset, MapTileset> =>
    new Map(rows.flatMap((row, index) => (row[side] ? [[row[side], list[index]!]] : [])));
  return { list, ofNow: from("now"), ofReverted: from("reverted") };
}

/** A patch, or an editor that shares tilesets, may have put a copy in a tileset's place. */
function isAlike({ tileset: a }: MapTileset, { tileset: b }: MapTileset): boolean {
  return a === b || (a.name === b.name && a.location === b.location && a.tileCount === b.tileCount);
}

function startingAt(entry: MapTileset, firstgid: number): MapTileset {
  return entry.firstgid === firstgid ? entry : retain({ ...entry, firstgid }, retainedOf(entry));
}
