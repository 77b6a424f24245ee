// A tileset holds its maps weakly, and has them make room before it grows. Within a step of the history, that
// renumbering is recorded like any edit. Outside one it is no step: each step remembers its numbering, and undo gives
// the map that numbering while it replays.

import { CHUNK_CELLS, CHUNK_SIZE } from "./chunk-pool.ts";
import { chunkRegion } from "./chunk-store.ts";
import { checkWhole } from "./errors.ts";
import type { Layer } from "./layer.ts";
import type { MapObject } from "./map-object.ts";
import type { TileMap } from "./tile-map.ts";
import type { Tileset } from "./tileset.ts";
import {
  checkGidEnd,
  firstgidsIn,
  type MapTileset,
  ownerOf,
  renumbering,
  spacedOut,
} from "./tileset-list.ts";

/**
 * The tilesets of one map. Their ranges of gids never overlap: when one needs more room, the later ones move up, and
 * the cells and objects that show their tiles are renumbered.
 */
export class MapTilesets {
  /** Sorted by `firstgid`. It is replaced and never changed, so a list that is kept stands for a numbering. */
  list: readonly MapTileset[] = [];
  /** The list as the map's file has it, if its ranges overlapped there. */
  overlapping: readonly MapTileset[] | undefined;
  /** Whether changes are being taken back, which puts back the very gids that were there. Nothing moves meanwhile. */
  isFrozen = false;
  /** Whether tilesets are moving apart. That changes no picture. */
  isSeparating = false;
  readonly #map: TileMap;
  /** For each layer or object that has left the map: the list by which its gids count. */
  readonly #left = new WeakMap<Layer | MapObject, readonly MapTileset[]>();
  #ref: WeakRef<MapTilesets> | undefined;
  /** How many ids its tilesets have gained. */
  #gained = 0;

  constructor(map: TileMap) {
    this.#map = map;
  }

  /** Adds a tileset at a gid, or after the tileset that has that gid, and gives its `firstgid`. */
  add(tileset: Tileset, wanted: number): number {
    checkGidEnd(checkWhole("firstgid", wanted, 1) + 1);
    const before = ownerOf(this.list, wanted);
    const firstgid = Math.max(wanted, before ? before.firstgid + before.tileset.idEnd : 0);
    const list = this.list.toSpliced(this.list.indexOf(before!) + 1, 0, { tileset, firstgid });
    // It may throw, and should do so before anything has changed.
    spacedOut(list);
    this.replace(list);
    this.separate();
    return firstgid;
  }

  /** Takes another list, and leaves every gid as it is. */
  replace(list: readonly MapTileset[]): void {
    const map = this.#map;
    map.observers?.report({ type: "tilesets", thing: map, before: this.list, after: list });
    // A tileset holds a map only while that has observers.
    for (const observer of map.observers ?? []) {
      for (const { tileset } of this.list) tileset.observers.delete(observer);
      for (const { tileset } of list) tileset.observers.add(observer);
    }
    // The last has all the room that it needs.
    for (const { tileset } of list.slice(0, -1)) tileset.users.add((this.#ref ??= new WeakRef(this)));
    this.list = list;
    map.layersChanged();
  }

  /** Moves the tilesets that start within another, with their cells and objects. */
  separate(slack?: number, sizeOf?: (tileset: Tileset) => number): void {
    const list = spacedOut(this.list, slack, sizeOf);
    if (list === this.list || this.isFrozen) return;
    this.isSeparating = true;
    this.renumber(list);
    this.isSeparating = false;
  }

  /** Makes room for a tileset whose ids are about to run up to `idEnd`. */
  makeRoom(grown: Tileset, idEnd: number): void {
    // The slack grows with each gain, or adding tiles one by one would renumber the whole map for each.
    this.separate(Math.min(this.#gained, idEnd), (tileset) => (tileset === grown ? idEnd : tileset.idEnd));
    this.#gained += idEnd - grown.idEnd;
  }

  /** Takes another list, and renumbers the map's cells and objects to suit. */
  renumber(list: readonly MapTileset[]): void {
    const old = this.list;
    this.replace(list);
    for (const layer of this.#map.allLayers()) this.catchUp(layer, old);
  }

  /** Notes the numbering with which a layer or object leaves the map. */
  release(thing: Layer | MapObject): void {
    if (!this.isFrozen || !this.#left.has(thing)) this.#left.set(thing, this.list);
  }

  /** Renumbers a layer or object that comes back, if tilesets have moved since it left. Undo does that by itself. */
  welcome(thing: Layer | MapObject): void {
    const old = this.#left.get(thing);
    if (old && old !== this.list && !this.isFrozen) this.catchUp(thing, old);
  }

  /** Renumbers a layer or object whose gids count by an earlier list. */
  catchUp(thing: Layer | MapObject, old: readonly MapTileset[]): void {
    const renumber = renumbering({ tilesets: old }, firstgidsIn(old, this.list));
    const objects = "gid" in thing ? [thing] : thing.type === "object" ? thing.objects : [];
    for (const object of objects) object.gid = renumber(object.gid);
    if ("gid" in thing || thing.type !== "tile" || thing.marks) return;
    const gids = new Uint32Array(CHUNK_CELLS);
    for (const chunk of thing.chunks.all()) {
      for (let index = 0; index < CHUNK_CELLS; index++)
        gids[index] = renumber(chunk.cells[chunk.offset + index]!);
      thing.chunks.write(chunkRegion(chunk), gids, 0, CHUNK_SIZE);
    }
  }
}
