import { CHUNK_CELLS } from "../core/chunk-pool.ts";
import { TilewrightError } from "../core/errors.ts";
import { ID_MASK } from "../core/gid.ts";
import type { Layer } from "../core/layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { Tileset } from "../core/tileset.ts";
import { type MapTileset, nextFreeGid, ownerOf } from "../core/tileset-list.ts";
import { same, sameImage } from "./same.ts";

/** For each tileset of a map that some of its layers use: one more than the highest local id that they use. */
export function tileUse(map: Pick<TileMap, "tilesets">, layers: readonly Layer[]): Map<MapTileset, number> {
  const ids = new Set<number>();
  for (const layer of layers) {
    if (layer.type === "object") for (const { gid } of layer.objects) ids.add(gid & ID_MASK);
    if (layer.type !== "tile" || layer.marks) continue;
    for (const { cells, offset } of layer.chunks.all())
      for (let index = 0, last = 0; index < CHUNK_CELLS; index++)
        if (cells[offset + index] !== last) ids.add((last = cells[offset + index]!) & ID_MASK);
  }
  const use = new Map<MapTileset, number>();
  for (const id of ids) {
    const owner = ownerOf(map.tilesets, id);
    if (owner) use.set(owner, Math.max(use.get(owner) ?? 0, id - owner.firstgid + 1));
  }
  return use;
}

/** Makes a function from the gids of a map to others, given the new `firstgid` of each of its tilesets. */
export function renumbering(
  map: Pick<TileMap, "tilesets">,
  firstgids: ReadonlyMap<MapTileset, number>,
): (gid: number) => number {
  const { tilesets } = map;
  if ([...firstgids].every(([entry, firstgid]) => entry.firstgid === firstgid)) return (gid) => gid;
  return (gid) => {
    const owner = ownerOf(tilesets, gid);
    return owner ? gid - owner.firstgid + (firstgids.get(owner) ?? owner.firstgid) : gid;
  };
}

/** Refuses a run of gids that would reach into the bits for flips. */
export function checkGidEnd(end: number): void {
  if (end > ID_MASK + 1)
    throw new TilewrightError("limit", "Together, the tilesets need tile ids beyond 2^28.");
}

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
    const match = matches.find((each) => each.tileset.name === tileset.name) ?? matches[0];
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
  if (a === b || (a.location !== undefined && b.location !== undefined))
    return a === b || a.location === b.location;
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
