import type { Layer } from "../core/layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { tileUse } from "../core/tile-use.ts";
import type { Tileset } from "../core/tileset.ts";
import { haveSameFile } from "../core/tileset-file.ts";
import { checkGidEnd, type MapTileset, nextFreeGid, renumbering } from "../core/tileset-list.ts";
import { same, sameImage } from "./same.ts";

/**
 * Gives a map the tilesets that some layers of another use, matching those that it has and adding the rest. Returns a
 * function from the other's gids to its own.
 */
export function adoptTilesets(
  target: TileMap,
  source: Pick<TileMap, "tilesets">,
  layers: readonly Layer[],
): (gid: number) => number {
  const use = tileUse(source, layers);
  const firstgids = new Map<MapTileset, number>();
  for (const entry of source.tilesets.filter((each) => use.has(each))) {
    const { tileset } = entry;
    const needed = use.get(entry)!;
    const matches = target.tilesets.filter(
      (each, index) =>
        showsTheSame(each.tileset, tileset) &&
        each.firstgid + needed <= (target.tilesets[index + 1]?.firstgid ?? Infinity),
    );
    const match =
      matches.find((each) => each.tileset === tileset) ??
      matches.find((each) => each.tileset.name === tileset.name) ??
      matches[0];
    if (match) firstgids.set(entry, match.firstgid);
  }
  const missing = source.tilesets.filter((entry) => use.has(entry) && !firstgids.has(entry));
  // Ids outside every tileset must stay so, those that are about to come too.
  const ends = [...firstgids].map(([entry, firstgid]) => firstgid + use.get(entry)!);
  if (missing.length > 0)
    ends.push(
      nextFreeGid(target.tilesets),
      ...Array.from(tileUse(target, target.allLayers()), ([entry, count]) => entry.firstgid + count),
    );
  let free = Math.max(1, ...ends);
  for (const entry of missing) {
    firstgids.set(entry, free);
    free += Math.max(entry.tileset.idEnd, use.get(entry)!);
  }
  checkGidEnd(free);
  for (const entry of missing) target.addTileset(entry.tileset, firstgids.get(entry));
  return renumbering(source, firstgids);
}

/** Whether one tileset can stand for another: it is the same file, or else cuts the same images in the same way. */
export function showsTheSame(a: Tileset, b: Tileset): boolean {
  if (a === b || (a.location !== undefined && b.location !== undefined)) return a === b || haveSameFile(a, b);
  const cut = (set: Tileset): unknown[] => [
    set.image && [set.tileWidth, set.tileHeight],
    set.margin,
    set.spacing,
    set.columns,
    set.offsetX,
    set.offsetY,
    set.renderSize,
  ];
  // Here a path that is merely written alike may be another file.
  const isSameFile = (first: Tileset["image"], second: Tileset["image"]): boolean =>
    first?.location === second?.location && sameImage(first, second);
  if (!same(cut(a), cut(b)) || !isSameFile(a.image, b.image)) return false;
  return (
    a.image !== undefined ||
    [...b.tiles].every(
      ([id, tile]) =>
        a.has(id) &&
        isSameFile(a.record(id).image, tile.image) &&
        same(a.record(id).imageRect, tile.imageRect),
    )
  );
}
