import { retain, retainedOf } from "../../core/retained.ts";
import { Tile } from "../../core/tile.ts";
import type { Tileset } from "../../core/tileset.ts";
import type { MapTileset } from "../../core/tileset-list.ts";
import { differingKeys, STORAGE, UNKNOWN, type Values, valuesOf } from "../values.ts";
import { type IdMove, idMove, sheetOf } from "./sheets.ts";

/** The values of a tileset and its tiles, with the ids that those have in another version of it. */
export class TilesetValues {
  readonly own: Values;
  readonly tileOrder: readonly number[] | undefined;
  /** The ids of the tiles that have data. One whose column the other version lacks has a negative id. */
  readonly ids: readonly number[];
  readonly #tileset: Tileset;
  readonly #tiles: Map<number, Tile>;
  readonly #move: IdMove | undefined;

  constructor(tileset: Tileset, other = tileset) {
    const move = idMove(tileset, other);
    this.#tileset = tileset;
    this.#move = move;
    this.#tiles = new Map(
      Array.from(tileset.tiles, ([id, tile]) => [move ? (move(id) ?? -1 - id) : id, tile]),
    );
    this.ids = [...this.#tiles.keys()];
    this.tileOrder = move ? tileset.tileOrder?.flatMap((id) => move(id) ?? []) : tileset.tileOrder;
    this.own = valuesOf(tileset);
    for (const [key, value] of Object.entries(sheetOf(tileset) ?? {})) this.own.set(key, value);
    // In a collection these follow from its tiles.
    if (!tileset.image) for (const key of ["tileWidth", "tileHeight"]) this.own.delete(key);
    if (!move) return;
    const wangSets = tileset.wangSets.map((set) =>
      moved(set, move, {
        colors: set.colors.map((color) => moved(color, move)),
        tiles: new Map(
          [...set.tiles].flatMap(([id, marks]) => (move(id) === undefined ? [] : [[move(id)!, marks]])),
        ),
      }),
    );
    this.own.set("wangSets", wangSets);
  }

  /** The values of a tile. A plain tile of a sheet has the defaults; one that a collection lacks has none. */
  tile(id: number): Values | undefined {
    const tile =
      this.#tiles.get(id) ?? (this.#tileset.image && id >= 0 ? new Tile(this.#tileset, id) : undefined);
    const values = tile && valuesOf(tile);
    const move = this.#move;
    if (!move || !tile?.animation) return values;
    return values!.set(
      "animation",
      tile.animation.map((frame) => moved(frame, move)),
    );
  }
}

/** A record that names a tile, with that tile's new id, or -1 if it has none. */
function moved<T extends { tile: number }>(record: T, move: IdMove, more?: Partial<T>): T {
  const tile = record.tile < 0 ? -1 : (move(record.tile) ?? -1);
  return retain({ ...record, ...more, tile }, retainedOf(record));
}

/** What a map's reference to a tileset's file holds, beside its `firstgid`. */
export function referenceValues(entry: MapTileset): Values {
  const held = Object.entries(retainedOf(entry) ?? {});
  return new Map(
    held.map(([key, value]) => [
      (key === "source" || key === "fortemplates" ? STORAGE : UNKNOWN) + key,
      value,
    ]),
  );
}

/** The ids of the tiles that have data in any of some tilesets, in order. */
export function tileIdsOf(...tilesets: (TilesetValues | undefined)[]): number[] {
  return [...new Set(tilesets.flatMap((tileset) => tileset?.ids ?? []))].toSorted((a, b) => a - b);
}

/** Whether two tilesets hold the same. One that could not be read is taken to, if it is the same file. */
export function sameTileset(a: Tileset | undefined, b: Tileset | undefined): boolean {
  if (!a || !b || a === b) return a === b;
  if ([a, b].some(({ ownFile }) => ownFile?.state === "missing")) return a.location === b.location;
  const [first, second] = [new TilesetValues(a), new TilesetValues(b)];
  const agree = (one: Values | undefined, other: Values | undefined): boolean =>
    one !== undefined && other !== undefined && differingKeys(one, other).length === 0;
  return (
    agree(first.own, second.own) &&
    tileIdsOf(first, second).every((id) => agree(first.tile(id), second.tile(id)))
  );
}
