import { ID_MASK } from "../../core/gid.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { tileUse } from "../../core/tile-use.ts";
import type { Tileset } from "../../core/tileset.ts";
import { checkGidEnd, type MapTileset, ownerOf } from "../../core/tileset-list.ts";
import { type IdMove, idMove, isCutAlike, sheetOf } from "./sheets.ts";
import { mapVersions, type Side, SIDES, type Versions } from "./versions.ts";

/** The versions of a tileset, and the one by which its tiles are to be counted. */
export interface TilesetPlan {
  readonly versions: Versions<MapTileset>;
  readonly tileset: Tileset;
}

/** The room for a tileset whose size nothing tells: a sheet of 256x256 tiles. */
const UNKNOWN_SIZE = 2 ** 16;

/** One run of gids for the tilesets of several versions of a map, in which a tile has the same gid in all. */
export class Numbering {
  /** In the order of their gids. */
  readonly entries: (TilesetPlan & MapTileset)[] = [];
  /** For each side: from its gids to these. */
  readonly renumber: Versions<(gid: number) => number>;
  readonly #maps: Versions<TileMap>;
  /** Gids past every tileset, for tiles that have been removed from theirs. */
  readonly #spares = new Map<string, number>();
  #end = 1;

  /** Keeps the order, and as far as can be the `firstgid`s, of the side that leads. */
  constructor(maps: Versions<TileMap>, plans: readonly TilesetPlan[], leader: Side) {
    this.#maps = maps;
    const use = mapVersions(maps, (map) => tileUse(map, map.allLayers()));
    const rank = ({ versions }: TilesetPlan): number =>
      versions[leader]?.firstgid ?? 2 ** 28 + (versions.ours || versions.theirs ? 0 : 1);
    let roomyEnd = 1;
    for (const plan of plans.toSorted((a, b) => rank(a) - rank(b))) {
      const { versions, tileset } = plan;
      const wanted = versions[leader]?.firstgid;
      const firstgid = wanted !== undefined && wanted >= this.#end ? wanted : roomyEnd;
      this.entries.push({ ...plan, firstgid });
      const size = this.#sizeOf(plan);
      const used = SIDES.map((side) => {
        const entry = versions[side];
        const count = (entry && use[side]!.get(entry)) ?? 0;
        const move = entry && this.#moveOf(entry.tileset, tileset);
        if (!move || count === 0) return count;
        // All before a tile that is gone lie within the tileset, or within that tile's row.
        const { columns = 1 } = sheetOf(entry.tileset) ?? {};
        const last = move(count - 1) ?? move(count - 1 - ((count - 1) % columns));
        return last === undefined
          ? 0
          : last + (move(count - 1) === undefined ? sheetOf(tileset)!.columns : 1);
      });
      this.#end = firstgid + Math.max(1, size ?? 0, ...used);
      roomyEnd = Math.max(this.#end, firstgid + (size ?? UNKNOWN_SIZE));
      checkGidEnd(this.#end);
    }
    this.renumber = mapVersions(maps, (map, side) => this.#renumbering(map, side));
  }

  /** Whether a gid stands for a tile that its tileset no longer has. */
  isGone(gid: number): boolean {
    return (gid & ID_MASK) >= this.#end && (gid & ID_MASK) < this.#end + this.#spares.size;
  }

  /** The tileset that a gid belongs to. */
  entryOf(gid: number): (TilesetPlan & MapTileset) | undefined {
    return ownerOf(this.entries, gid) as (TilesetPlan & MapTileset) | undefined;
  }

  /** How many ids a tileset needs, if that can be told. Its file or image may not be on disk yet. */
  #sizeOf({ versions, tileset }: TilesetPlan): number | undefined {
    const nextOf = (side: Side): MapTileset | undefined => {
      const { tilesets } = this.#maps[side]!;
      const next =
        ownerOf(tilesets, versions[side]!.firstgid) === versions[side] &&
        tilesets.indexOf(versions[side]!) + 1;
      return next ? tilesets[next] : undefined;
    };
    const next = mapVersions(versions, (_entry, side) => nextOf(side));
    const gaps = mapVersions(next, ({ firstgid }, side) => firstgid - versions[side]!.firstgid);
    const sheet = sheetOf(tileset);
    const owner = SIDES.findLast((side) => versions[side]?.tileset === tileset);
    const stated = Math.min(sheet ? sheet.columns * sheet.rows : 0, (owner && gaps[owner]) ?? Infinity);
    const known = Math.max(tileset.idEnd, stated);
    const isUnread = tileset.ownFile?.state === "missing" || (tileset.image !== undefined && !sheet);
    // The room that a side left for it is all that tells of a file which only that side has.
    const hints = (["ours", "theirs"] as const).flatMap((side) => {
      const hasGrown =
        tileset.location !== undefined &&
        gaps[side]! > gaps.base! &&
        next[side]!.tileset.name === next.base!.tileset.name;
      return (isUnread && gaps[side] !== gaps.base) || hasGrown ? (gaps[side] ?? []) : [];
    });
    if (hints.length > 0) return Math.max(known, ...hints);
    return isUnread ? gaps.base : known;
  }

  /** How the ids of one version become those of another. In a merge, a tile that was removed has none. */
  #moveOf(from: Tileset, to: Tileset): IdMove | undefined {
    const move = idMove(from, to);
    if (from === to || !this.#maps.theirs || !isCutAlike(from, to)) return move;
    const [first, second] = [sheetOf(from), sheetOf(to)];
    if (first && second && first.rows > second.rows) {
      const isCut = (id: number): boolean =>
        id >= second.rows * first.columns && id < first.rows * first.columns;
      return (id) => (isCut(id) ? undefined : move ? move(id) : id);
    }
    const isGone = (id: number): boolean => from.has(id) && !to.has(id);
    const areCollections = !from.image && !to.image && to.ownFile?.state !== "missing";
    return areCollections && [...from.tiles.keys()].some(isGone)
      ? (id) => (isGone(id) ? undefined : id)
      : move;
  }

  #renumbering({ tilesets }: TileMap, side: Side): (gid: number) => number {
    const routes = new Map(
      this.entries.flatMap(({ versions: { [side]: entry }, tileset, firstgid }) =>
        entry ? [[entry, { firstgid, move: this.#moveOf(entry.tileset, tileset) }] as const] : [],
      ),
    );
    if ([...routes].every(([entry, { firstgid, move }]) => entry.firstgid === firstgid && !move))
      return (gid) => gid;
    return (gid) => {
      const owner = ownerOf(tilesets, gid);
      if (!owner) return gid;
      const { firstgid, move } = routes.get(owner)!;
      const id = (gid & ID_MASK) - owner.firstgid;
      const moved = move ? move(id) : id;
      return (
        gid -
        (gid & ID_MASK) +
        (moved === undefined ? this.#spare(firstgid, owner.tileset, id) : firstgid + moved)
      );
    };
  }

  #spare(firstgid: number, tileset: Tileset, id: number): number {
    const { columns = 1 } = sheetOf(tileset) ?? {};
    const key = `${firstgid} ${id % columns} ${Math.floor(id / columns)}`;
    if (!this.#spares.has(key)) {
      checkGidEnd(this.#end + this.#spares.size + 1);
      this.#spares.set(key, this.#end + this.#spares.size);
    }
    return this.#spares.get(key)!;
  }
}
