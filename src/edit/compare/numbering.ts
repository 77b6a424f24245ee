import type { TileMap } from "../../core/tile-map.ts";
import type { MapTileset } from "../../core/tileset-list.ts";
import { checkGidEnd, renumbering, tileUse } from "../tile-mapping.ts";
import { mapVersions, type Side, SIDES, type Versions } from "./versions.ts";

/** One run of gids for the tilesets of several versions of a map. */
export interface Numbering {
  readonly firstgids: ReadonlyMap<Versions<MapTileset>, number>;
  /** For each side: from its gids to these. */
  readonly renumber: Versions<(gid: number) => number>;
}

/** Numbers some tilesets, keeping the order and as far as can be the `firstgid`s of one side. */
export function numberTilesets(
  maps: Versions<TileMap>,
  tilesets: readonly Versions<MapTileset>[],
  leader: Side,
): Numbering {
  const use = mapVersions(maps, (map) => tileUse(map, map.allLayers()));
  const most = (set: Versions<MapTileset>, measure: (entry: MapTileset, side: Side) => number): number =>
    Math.max(1, ...SIDES.map((side) => (set[side] ? measure(set[side], side) : 0)));
  const rank = (set: Versions<MapTileset>): number =>
    set[leader]?.firstgid ?? 2 ** 28 + (set.ours || set.theirs ? 0 : 1);
  const firstgids = new Map<Versions<MapTileset>, number>();
  let [usedEnd, wholeEnd] = [1, 1];
  for (const set of tilesets.toSorted((a, b) => rank(a) - rank(b))) {
    const wanted = set[leader]?.firstgid;
    const firstgid = wanted !== undefined && wanted >= usedEnd ? wanted : wholeEnd;
    firstgids.set(set, firstgid);
    usedEnd = firstgid + most(set, (entry, side) => use[side]!.get(entry) ?? 0);
    wholeEnd = Math.max(usedEnd, firstgid + most(set, ({ tileset }) => tileset.idEnd));
    checkGidEnd(usedEnd);
  }
  const renumber = mapVersions(maps, (map, side) =>
    renumbering(
      map,
      new Map(
        [...firstgids].flatMap(([set, firstgid]) => (set[side] ? [[set[side], firstgid] as const] : [])),
      ),
    ),
  );
  return { firstgids, renumber };
}
