import { badArgument, quote } from "../../core/errors.ts";
import type { TileMap } from "../../core/tile-map.ts";
import type { MapTileset } from "../../core/tileset-list.ts";
import type { WangColor, WangSet } from "../../core/wang.ts";

/** A Wang set, with a map's use of the tileset that has it. */
export type SetInMap = MapTileset & { set: WangSet };

/** The Wang sets of a map's tilesets. */
export function setsOf(map: TileMap): SetInMap[] {
  return map.tilesets.flatMap((entry) => entry.tileset.wangSets.map((set) => ({ ...entry, set })));
}

/** Finds a Wang set, or one by its name, in the first of some maps that has it. Throws if none has. */
export function findSet(maps: readonly TileMap[], wanted: WangSet | string): SetInMap {
  const sets = maps.flatMap(setsOf);
  const found = sets.find(({ set }) => set === wanted || set.name === wanted);
  if (found) return found;
  throw badArgument(
    `The map's tilesets have no Wang set ${quote(wanted)}. They have: ${names(sets.map(({ set }) => set))}.`,
  );
}

/** The mark of one of a set's colours, or 0 for null. Throws if the set has no such colour. */
export function markOf({ name, colors }: WangSet, color: WangColor | string | null): number {
  const mark = colors.findIndex((each) => each === color || each.name === color) + 1;
  if (mark > 0 || color === null) return mark;
  throw badArgument(`Wang set ${quote(name)} has no colour ${quote(color)}. It has: ${names(colors)}.`);
}

function names(items: readonly { name: string }[]): string {
  return [...new Set(items.map(({ name }) => quote(name)))].join(", ") || "none";
}
