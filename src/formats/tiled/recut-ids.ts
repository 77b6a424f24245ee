// A sheet that is given a wider image keeps its columns, and so its ids. Tiled and other readers cut the image into as
// many columns as fit, so in a file each tile has the id that its column and row have then.

import { ID_MASK } from "../../core/gid.ts";
import type { Tileset } from "../../core/tileset.ts";
import { type MapTileset, ownerOf } from "../../core/tileset-list.ts";

/** The numbers that a map's tiles have if some of its sheets are cut into other numbers of columns. */
export class RecutIds {
  /** The new columns of those sheets. */
  readonly columns: ReadonlyMap<Tileset, number>;
  /** One more than the highest new gid of a tile. */
  readonly end: number;
  readonly #entries: readonly MapTileset[];
  readonly #firstgids = new Map<MapTileset, number>();

  constructor(entries: readonly MapTileset[], columns: ReadonlyMap<Tileset, number>) {
    this.columns = columns;
    this.#entries = entries;
    let next = entries[0]!.firstgid;
    entries.forEach((entry, index) => {
      const { tileset, firstgid } = entry;
      this.#firstgids.set(entry, next);
      next += this.id(tileset, (entries[index + 1]?.firstgid ?? firstgid + tileset.idEnd) - firstgid);
    });
    this.end = next;
  }

  /** A tile's new local id. One below 0 stands for no tile. */
  id(tileset: Tileset, id: number): number {
    const across = this.columns.get(tileset);
    return across && id > 0 ? Math.floor(id / tileset.columns) * across + (id % tileset.columns) : id;
  }

  /** The new `firstgid` of one of the map's tilesets. */
  firstgid(entry: MapTileset): number {
    return this.#firstgids.get(entry)!;
  }

  /** A new gid, with the same flips. */
  gid(gid: number): number {
    const entry = ownerOf(this.#entries, gid);
    if (!entry) return gid;
    const id = this.firstgid(entry) + this.id(entry.tileset, (gid & ID_MASK) - entry.firstgid);
    return ((gid & ~ID_MASK) | Math.min(id, ID_MASK)) >>> 0;
  }
}
