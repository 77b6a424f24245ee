import { CHUNK_CELLS, type ChunkCells } from "../../core/chunk-pool.ts";
import { gridKey } from "../../core/chunk-store.ts";
import type { Cell, Region } from "../../core/geometry.ts";
import type { Layer } from "../../core/layer.ts";
import { flattenLayers, type LayerParent } from "../../core/layer-tree.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { Mutation, Observer, Thing } from "../../core/mutation.ts";
import type { ObjectLayer } from "../../core/object-layer.ts";
import { Tile } from "../../core/tile.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import type { Tileset } from "../../core/tileset.ts";
import { ChunkCopies } from "../chunk-copies.ts";
import { isWithin } from "../copy-cells.ts";
import type { Values } from "../values.ts";
import { layerDirectory, objectDirectory } from "./directory.ts";
import { addShifts, MOST_SHIFT } from "./shifts.ts";
import { TileNames } from "./tile-names.ts";
import { patchedValuesOf } from "./value-keys.ts";

const NO_CELLS: ChunkCells = { cells: new Uint16Array(CHUNK_CELLS), offset: 0 };

/** A map as it was when this was made. While it observes the map, it copies each part just before that first changes. */
export class Snapshot implements Observer {
  readonly map: TileMap;
  readonly names: TileNames;
  readonly bounds: Region | undefined;
  /** The map, layers, objects and tilesets whose values may have changed. */
  readonly values = new Map<Thing, Values>();
  /** By tileset and id, the tiles whose values may have. One that a collection lacked is undefined. */
  readonly tiles = new Map<Tileset, Map<number, Values | undefined>>();
  readonly cells = new Map<TileLayer, ChunkCopies>();
  /** By `col,row`. */
  readonly data = new Map<TileLayer, Map<string, unknown>>();
  /** The objects that have joined or left a layer. */
  readonly moved = new Set<MapObject>();
  /** A list may have been added to since, so its length goes with it. */
  readonly objects = new Map<ObjectLayer, { list: readonly MapObject[]; length: number }>();
  /** The layers and tilesets that were copied whole, since what happens to them out of the map goes unreported. */
  readonly whole = new Set<Layer | Tileset>();
  /** The layers that keepers added or removed, and the tilesets that they added. A patch leaves these out. */
  readonly derived: Set<Layer | Tileset>;
  /** The layers that a keeper was the last to write to. A patch leaves out their cells. */
  readonly painted = new Set<Layer | undefined>();
  /** How far resizes have moved what the map holds. */
  shift: Cell = { col: 0, row: 0 };
  #tree: Map<LayerParent, readonly Layer[]> | undefined;

  constructor(map: TileMap, derived: Set<Layer | Tileset> = new Set()) {
    this.map = map;
    this.derived = derived;
    this.names = new TileNames(
      map.tilesets.filter(({ tileset }) => !derived.has(tileset)),
      map.location,
    );
    this.bounds = map.bounds;
    layerDirectory(map);
    objectDirectory(map);
  }

  hear(mutation: Mutation): void {
    switch (mutation.type) {
      case "cells":
        if (this.painted.delete(mutation.thing)) {
          // From here on its cells are edits, and may name any tileset.
          this.derived.delete(mutation.thing);
          for (const { tileset } of this.map.tilesets) this.derived.delete(tileset);
        }
        if (!this.whole.has(mutation.thing)) this.#copiesOf(mutation.thing).keep(mutation.x, mutation.y);
        return;
      case "cell-data":
        return this.#keepData(mutation.thing, mutation.col, mutation.row, mutation.before);
      case "layer":
        this.#tree ??= new Map(
          [this.map, ...this.map.allLayers().filter((layer) => layer.type === "group")].map((each) => [
            each,
            each.layers,
          ]),
        );
        if (!mutation.after) for (const layer of flattenLayers([mutation.thing])) this.#keepLayer(layer);
        return;
      case "object":
        this.moved.add(mutation.thing);
        this.#keepObjects((mutation.after ?? mutation.before)!.parent);
        if (!mutation.after) this.#keepValues(mutation.thing);
        return;
      case "tilesets": {
        const staying = new Set(mutation.after.map(({ tileset }) => tileset));
        for (const { tileset } of mutation.before) if (!staying.has(tileset)) this.#keepTileset(tileset);
        return;
      }
      case "cut":
        if (mutation.before !== mutation.after || !mutation.before.image)
          this.names.recut.add(mutation.thing);
        this.#keepValues(mutation.thing);
        if (mutation.id >= 0) this.#keepTile(mutation.thing, mutation.id);
        if (!mutation.before.image !== !mutation.after.image) this.#keepTileset(mutation.thing);
        return;
      case "size": {
        const shift = addShifts(this.shift, mutation.shift ?? { col: 0, row: 0 });
        if (Math.max(Math.abs(shift.col), Math.abs(shift.row)) <= MOST_SHIFT) this.shift = shift;
        return this.#keepValues(mutation.thing);
      }
      case "field":
      case "property":
        return this.#keepValues(mutation.thing);
      case "memo":
    }
  }

  /** Hears of what a keeper writes, which is no edit. */
  overlook(mutation: Mutation): void {
    if (mutation.type === "cells") this.painted.add(mutation.thing);
    else if (mutation.type === "layer") this.derived.add(mutation.thing);
    else if (mutation.type === "tilesets") this.derived.add(mutation.after.at(-1)!.tileset);
  }

  valuesOf(thing: Thing): Values {
    return this.values.get(thing) ?? patchedValuesOf(thing);
  }

  /** One field, which is quicker than all of them. */
  fieldOf<T extends Thing, K extends keyof T & string>(thing: T, field: K): T[K] {
    return (this.values.has(thing) ? this.values.get(thing)!.get(field) : thing[field]) as T[K];
  }

  /** The values of a tile, or undefined if its tileset had no data for it. */
  tileOf(tileset: Tileset, id: number): Values | undefined {
    const kept = this.tiles.get(tileset);
    if (kept?.has(id) || this.whole.has(tileset)) return kept?.get(id);
    const tile = tileset.tiles.get(id);
    return tile && patchedValuesOf(tile);
  }

  layersOf(parent: LayerParent): readonly Layer[] {
    return (this.#tree?.get(parent) ?? parent.layers).filter((layer) => !this.derived.has(layer));
  }

  objectsOf(layer: ObjectLayer): { list: readonly MapObject[]; length: number } {
    return this.objects.get(layer) ?? { list: layer.objects, length: layer.objectCount };
  }

  chunkOf(layer: TileLayer | undefined, x: number, y: number): ChunkCells {
    if (!layer) return NO_CELLS;
    const copy = this.cells.get(layer)?.copies.get(gridKey(x, y));
    if (copy) return { cells: copy.cells, offset: 0 };
    return (!this.whole.has(layer) && layer.chunks.at(x, y)) || NO_CELLS;
  }

  /** Reads the cells that the shift brings to a chunk. What lay outside the map is left out. */
  readShifted(layer: TileLayer | undefined, x: number, y: number, gids: Uint32Array): void {
    const [left, top] = [(x << 4) - this.shift.col, (y << 4) - this.shift.row];
    const chunks = [0, 1, 2, 3].map((at) =>
      this.chunkOf(layer, (left >> 4) + (at & 1), (top >> 4) + (at >> 1)),
    );
    for (let index = 0; index < CHUNK_CELLS; index++) {
      const [col, row] = [left + (index & 15), top + (index >> 4)];
      const { cells, offset } = chunks[(col >> 4) - (left >> 4) + 2 * ((row >> 4) - (top >> 4))]!;
      gids[index] = isWithin(this.bounds, col, row) ? cells[offset + ((row & 15) << 4) + (col & 15)]! : 0;
    }
  }

  dataOf(layer: TileLayer | undefined, key: string): unknown {
    if (!layer) return undefined;
    const kept = this.data.get(layer);
    if (kept?.has(key) || this.whole.has(layer)) return kept?.get(key);
    return layer.getData(...(key.split(",").map(Number) as [number, number]));
  }

  #keepValues(thing: Thing): void {
    if (thing instanceof Tile) this.#keepTile(thing.tileset, thing.id);
    else if (!this.values.has(thing)) this.values.set(thing, patchedValuesOf(thing));
  }

  #keepTile(tileset: Tileset, id: number): void {
    const kept = this.tiles.get(tileset) ?? new Map<number, Values | undefined>();
    this.tiles.set(tileset, kept.set(id, this.tileOf(tileset, id)));
  }

  #keepTileset(tileset: Tileset): void {
    this.#keepValues(tileset);
    for (const id of tileset.tiles.keys()) this.#keepTile(tileset, id);
    this.whole.add(tileset);
  }

  #keepLayer(layer: Layer): void {
    if (this.whole.has(layer)) return;
    this.#keepValues(layer);
    if (layer.type === "object") {
      this.#keepObjects(layer);
      for (const object of layer.objects) this.#keepValues(object);
    } else if (layer.type === "tile") {
      for (const { x, y } of layer.chunks.all()) this.#copiesOf(layer).keep(x, y);
      for (const { col, row, data } of layer.allData()) this.#keepData(layer, col, row, data);
    }
    this.whole.add(layer);
  }

  #keepObjects(layer: ObjectLayer): void {
    this.objects.set(layer, this.objectsOf(layer));
  }

  #keepData(layer: TileLayer, col: number, row: number, data: unknown): void {
    const kept = this.data.get(layer) ?? new Map<string, unknown>();
    if (!this.whole.has(layer) && !kept.has(`${col},${row}`))
      this.data.set(layer, kept.set(`${col},${row}`, data));
  }

  #copiesOf(layer: TileLayer): ChunkCopies {
    if (!this.cells.has(layer)) this.cells.set(layer, new ChunkCopies(layer.chunks));
    return this.cells.get(layer)!;
  }
}
