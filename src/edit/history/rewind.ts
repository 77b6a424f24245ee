// A step holds gids, but tilesets may have come, gone or moved since in no step.

import { CHUNK_CELLS, CHUNK_SIZE } from "../../core/chunk-pool.ts";
import { chunkRegion, gridKey } from "../../core/chunk-store.ts";
import { ID_MASK } from "../../core/gid.ts";
import type { Layer } from "../../core/layer.ts";
import { flattenLayers } from "../../core/layer-tree.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { Tile } from "../../core/tile.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { type MapTileset, ownerOf } from "../../core/tileset-list.ts";
import { ChunkCopies } from "../chunk-copies.ts";
import { objectsOf } from "../compare/pairing.ts";
import { mergeLists, pairEntries } from "./tileset-lists.ts";

/** Stands in for a tile that has no gid in a step's numbering. It is no tile, and so none that a step has put there. */
const PARKED = 0xf0000000;

/** What is known of the changes that are to be taken back. */
export interface RewindHints {
  readonly changesTilesets: boolean;
  /** Whether tiles have been put in the map from outside since. */
  readonly isPaintedSince: boolean;
}

/**
 * Gives a map the list of tilesets that some changes left, so that they can be taken back. It returns what ends that:
 * the tilesets from outside are then back, and each cell and object that was not taken back shows the tile that it did.
 */
export function rewindNumbering(map: TileMap, left: readonly MapTileset[], hints: RewindHints): () => void {
  const { ranges, tilesets: now } = map;
  const earlier = pairEntries(now, left);
  const isPlain = hints.changesTilesets
    ? now === left && !hints.isPaintedSince
    : [...earlier].every(([entry, twin]) => entry.firstgid === twin.firstgid);
  if (isPlain) return () => (hints.changesTilesets ? undefined : ranges.separate());

  const held = new HeldGids(map);
  /** For each gid in use that is a tile: that tile's data, if it has any. */
  const tiles = new Map<number, Tile | undefined>();
  const cuts = new Map(now.map(({ tileset }) => [tileset, tileset.cut]));
  const back = remembering((gid) => {
    const tile = map.resolve(gid);
    if (tile) tiles.set(gid, tile.tileset.tiles.get(tile.id));
    return moved(gid, now, earlier, left) ?? PARKED;
  });
  held.rewrite(back);
  if (now !== left) ranges.replace(left);

  return () => {
    const reverted = map.tilesets;
    const isOthers = (gid: number, old: number): boolean =>
      old !== 0 && (gid === PARKED || hints.isPaintedSince) && gid === back(old);
    const kept = new Set<number>();
    held.rewrite((gid, old) => (isOthers(gid, old) && tiles.has(old) && kept.add(old), gid));
    // A tile that others have come to use stays, and its tileset too.
    const used = new Set<MapTileset>();
    ranges.isFrozen = true;
    for (const gid of kept) {
      const entry = ownerOf(now, gid)!;
      const [{ tileset }, id] = [entry, (gid & ID_MASK) - entry.firstgid];
      const cut = cuts.get(tileset)!;
      used.add(entry);
      if (!tileset.has(id)) tileset.recut(cut, cut.image ? -1 : id, cut.image ? undefined : tiles.get(gid));
    }
    ranges.isFrozen = false;

    const { list, ofNow, ofReverted } = mergeLists({ now, left, reverted }, used, hints.changesTilesets);
    if (list !== reverted) ranges.replace(list);
    // A gid that has lost its tile must not come to show another.
    const orphan = (gid: number): number => (map.resolve(gid) ? 0 : gid);
    const others = remembering((gid) => moved(gid, now, ofNow, list) ?? orphan(gid));
    const own = remembering((gid) => moved(gid, reverted, ofReverted, list) ?? orphan(gid));
    held.rewrite((gid, old) => (isOthers(gid, old) ? others(old) : own(gid)));
  };
}

/** Whether a layer or an object shows a tile from outside that would be lost if it left the map now. */
export function holdsParked(thing: Layer | MapObject): boolean {
  if ("gid" in thing) return thing.gid === PARKED;
  return flattenLayers([thing]).some((layer) =>
    layer.type === "tile"
      ? [...layer.chunks.all()].some(({ cells, offset }) =>
          cells.subarray(offset, offset + CHUNK_CELLS).includes(PARKED),
        )
      : layer.type === "object" && layer.objects.some(holdsParked),
  );
}

/** The gid that a tile of one list has in another, if it has any. */
function moved(
  gid: number,
  from: readonly MapTileset[],
  twins: ReadonlyMap<MapTileset, MapTileset>,
  to: readonly MapTileset[],
): number | undefined {
  const owner = ownerOf(from, gid);
  if (!owner) return gid;
  const twin = twins.get(owner);
  const by = twin ? twin.firstgid - owner.firstgid : Infinity;
  return (gid & ID_MASK) + by <= ID_MASK && ownerOf(to, gid + by) === twin ? gid + by : undefined;
}

function remembering(work: (gid: number) => number): (gid: number) => number {
  const known = new Map<number, number>();
  return (gid) => known.get(gid) ?? known.set(gid, work(gid)).get(gid)!;
}

/** The gids that a map's cells and objects had when this was made. */
class HeldGids {
  readonly #map: TileMap;
  readonly #cells = new Map<TileLayer, ChunkCopies>();
  readonly #objects: Map<MapObject, number>;

  constructor(map: TileMap) {
    this.#map = map;
    this.#objects = new Map(objectsOf(map).map((object) => [object, object.gid]));
    for (const layer of map.allLayers()) {
      if (layer.type !== "tile" || layer.marks) continue;
      const copies = new ChunkCopies(layer.chunks);
      for (const { x, y } of layer.chunks.all()) copies.keep(x, y);
      this.#cells.set(layer, copies);
    }
  }

  /** Gives each cell and object that has a gid a new one, from that and the one that it had. */
  rewrite(change: (gid: number, old: number) => number): void {
    for (const object of objectsOf(this.#map))
      if (object.gid !== 0) object.gid = change(object.gid, this.#objects.get(object) ?? 0);
    const gids = new Uint32Array(CHUNK_CELLS);
    for (const layer of this.#map.allLayers()) {
      if (layer.type !== "tile" || (layer.marks && !this.#cells.has(layer))) continue;
      for (const chunk of Array.from(layer.chunks.all())) {
        const olds = this.#cells.get(layer)?.copies.get(gridKey(chunk.x, chunk.y))?.cells;
        for (let index = 0; index < CHUNK_CELLS; index++) {
          const gid = chunk.cells[chunk.offset + index]!;
          gids[index] = gid && change(gid, olds?.[index] ?? 0);
        }
        layer.chunks.write(chunkRegion(chunk), gids, 0, CHUNK_SIZE);
      }
    }
  }
}
