// A patch names a tile by its tileset, column and row, since a gid may mean another tile in a later version of the map.

import { ID_MASK } from "../../core/gid.ts";
import type { Tileset } from "../../core/tileset.ts";
import { type MapTileset, ownerOf } from "../../core/tileset-list.ts";
import type { TileName, TilesetDelta } from "./patch.ts";
import { ValueWriter } from "./write-value.ts";

/** `#gid`; or a tileset's key, a column and row or an id, a letter for the flips, and `?` if there is no such tile. */
export const TILE_NAME = /^(?:#(\d{1,10})|([\w ~-]{0,7}):(\d{1,9})(?:,(\d{1,9}))?([a-o])?(\?)?)$/;

/** A name in at most seven plain characters. Each `variant` gives another. */
export function shortName(name: string, variant = 0): string {
  if (variant === 0 && /^[\w -]{0,7}$/.test(name)) return name;
  let hash = 0x811c9dc5 ^ variant;
  for (let index = 0; index < name.length; index++)
    hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return `${/^\w{0,2}/.exec(name)![0]}~${((hash >>> 0) % 36 ** 4).toString(36).padStart(4, "0")}`;
}

/** A map's use of a tileset, as it was at one time. */
export interface NamedTileset extends MapTileset {
  readonly key: string;
  readonly columns: number;
  readonly idEnd: number;
}

/** Between the gids of a map at one time, and the names of their tiles. */
export class TileNames {
  readonly list: readonly NamedTileset[];
  /** Tilesets that have gained or lost tiles since, so that it can't tell which they had. */
  readonly recut = new Set<Tileset>();
  readonly byKey = new Map<string, NamedTileset>();
  readonly #base: string | undefined;
  #byOtherKey: Map<string, NamedTileset[]> | undefined;

  /** `base` is the location of the map's file. */
  constructor(tilesets: readonly MapTileset[], base: string | undefined) {
    const counts = new Map<string, number>();
    for (const { tileset } of tilesets) counts.set(tileset.name, (counts.get(tileset.name) ?? 0) + 1);
    const variants = new Map<string, number>();
    this.#base = base;
    this.list = tilesets.map(({ tileset, firstgid }) => {
      const { columns, idEnd } = tileset;
      // Namesakes may change places, so they go by their files too.
      const name = counts.get(tileset.name) === 1 ? tileset.name : fullName(tileset, base);
      let variant = variants.get(name) ?? 0;
      while (this.byKey.has(shortName(name, variant))) variant++;
      variants.set(name, variant);
      const entry = { tileset, firstgid, key: shortName(name, variant), columns, idEnd };
      this.byKey.set(entry.key, entry);
      return entry;
    });
  }

  /** The tilesets that a key may stand for. It may be from a version of the map with more or fewer of their name. */
  find(key: string): readonly NamedTileset[] {
    const entry = this.byKey.get(key);
    if (entry) return [entry];
    if (!this.#byOtherKey) {
      this.#byOtherKey = new Map();
      for (const each of this.list)
        for (const other of [each.tileset.name, fullName(each.tileset, this.#base)].map((name) =>
          shortName(name),
        ))
          if (!this.#byOtherKey.get(other)?.push(each)) this.#byOtherKey.set(other, [each]);
    }
    return this.#byOtherKey.get(key) ?? [];
  }

  /** The name of a gid. Marks, and gids below every tileset, are plain numbers. */
  nameOf(gid: number, isMark = false): TileName {
    if (gid === 0) return 0;
    const owner = isMark ? undefined : (ownerOf(this.list, gid) as NamedTileset | undefined);
    if (!owner) return `#${gid}`;
    const { key, firstgid, columns, idEnd, tileset } = owner;
    const id = (gid & ID_MASK) - firstgid;
    const place = columns > 0 ? `${id % columns},${Math.floor(id / columns)}` : id;
    const flips = gid >>> 28 ? String.fromCharCode(96 + (gid >>> 28)) : "";
    return `${key}:${place}${flips}${id < idEnd && tileset.has(id) && !this.recut.has(tileset) ? "" : "?"}`;
  }

  /** The gid of a name, or undefined if the map has no such tile. One that is `optional` need only have a number. */
  gidOf(name: TileName, optional = false): number | undefined {
    if (name === 0) return 0;
    const [, plain, key, first, row, flips, doubt] = TILE_NAME.exec(name)!;
    if (plain) return Number(plain) < 2 ** 32 ? Number(plain) : undefined;
    const [entry] = this.find(key!);
    if (!entry || (row ? Number(first) >= entry.columns : entry.columns > 0)) return undefined;
    const id = Number(first) + Number(row ?? 0) * entry.columns;
    const gid = entry.firstgid + id;
    const fits =
      gid <= ID_MASK && ownerOf(this.list, gid) === entry && (optional || doubt || entry.tileset.has(id));
    return fits ? gid + (flips ? (flips.charCodeAt(0) - 96) * 2 ** 28 : 0) : undefined;
  }
}

/** A tileset's name, with the path of its sheet or else of its own file. */
function fullName({ name, image, location }: Tileset, base: string | undefined): string {
  const path = (file: string | undefined): unknown =>
    new ValueWriter(base).value("tileset", "location", file);
  return JSON.stringify([name, path(image?.location) ?? image?.source ?? path(location)]);
}

/** The key of the tileset in a tile's name, if it has one. */
export function keyInName(name: TileName): string | undefined {
  return name === 0 || name.startsWith("#") ? undefined : name.slice(0, name.indexOf(":"));
}

/** By a tileset's key before a change: its key after, or null if its tiles don't last. Others keep their keys. */
export type KeyChanges = ReadonlyMap<string, string | null>;

/** What some changes to tilesets do to their keys. A sheet that is cut into other columns has other tiles. */
export function keyChangesOf(tilesets: readonly TilesetDelta[]): KeyChanges {
  return new Map(
    tilesets.flatMap(({ key: [before, after], values }) =>
      before === null ? [] : [[before, values.has("columns") ? null : after]],
    ),
  );
}

/** Whether a cell that holds one tile holds the other after some changes of keys, with no change of its own. */
export function isCarried(before: TileName, after: TileName, keys: KeyChanges): boolean {
  const key = keyInName(before);
  if (key === undefined || after === 0) return before === after;
  const next = keys.get(key);
  return (
    next !== null &&
    (next ?? key) + (before as string).slice(key.length).replace("?", "") === after.replace("?", "")
  );
}
