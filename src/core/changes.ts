import { type Chunk, chunkRegion, gridKey } from "./chunk-store.ts";
import type { Region } from "./geometry.ts";
import type { Layer } from "./layer.ts";
import type { MapObject } from "./map-object.ts";
import type { ObjectLayer } from "./object-layer.ts";
import type { Tile } from "./tile.ts";
import type { TileLayer } from "./tile-layer.ts";
import type { Tileset } from "./tileset.ts";

/** One thing that changed in a map. Later releases may add kinds, so ignore those that you don't know. */
export type MapChange =
  /** Tiles changed, somewhere in each of these 16x16 regions. */
  | { readonly type: "cells"; readonly layer: TileLayer; readonly regions: readonly Region[] }
  /** The data of one cell was set or removed. */
  | { readonly type: "cell-data"; readonly layer: TileLayer; readonly col: number; readonly row: number }
  | { readonly type: "layer-added" | "layer-removed" | "layer-moved"; readonly layer: Layer }
  | {
      readonly type: "object-added" | "object-removed";
      readonly layer: ObjectLayer;
      readonly object: MapObject;
    }
  | { readonly type: "tileset-added" | "tileset-removed"; readonly tileset: Tileset }
  /** The rest say that a field, such as `opacity` or `properties`, has a new value. */
  | { readonly type: "map"; readonly field: string }
  | { readonly type: "layer"; readonly layer: Layer; readonly field: string }
  | {
      readonly type: "object";
      readonly layer: ObjectLayer;
      readonly object: MapObject;
      readonly field: string;
    }
  | {
      readonly type: "tileset";
      readonly tileset: Tileset;
      readonly tile: Tile | undefined;
      readonly field: string;
    };

/** Hears of a batch of changes, in the order in which they began. */
export type ChangeListener = (changes: readonly MapChange[]) => void;

/** Gathers a map's changes and hands them to its listeners in a microtask. With no listener it does nothing. */
export class ChangeStream {
  readonly listeners = new Set<ChangeListener>();
  /** Hears at once of each change but those within a tileset. By this a world knows the maps that it must keep. */
  onEdit: (() => void) | undefined;
  #batch: MapChange[] = [];
  readonly #touched = new Map<TileLayer, { keys: Set<number>; regions: Region[] }>();

  emit(change: MapChange): void {
    if (change.type !== "tileset") this.onEdit?.();
    if (this.listeners.size === 0) return;
    if (this.#batch.push(change) === 1) queueMicrotask(() => this.#flush());
  }

  /** Notes an edited chunk. A batch holds one change a layer, and names each chunk once. */
  emitChunk(layer: TileLayer, chunk: Chunk): void {
    this.onEdit?.();
    if (this.listeners.size === 0) return;
    let touched = this.#touched.get(layer);
    if (!touched) {
      touched = { keys: new Set(), regions: [] };
      this.#touched.set(layer, touched);
      this.emit({ type: "cells", layer, regions: touched.regions });
    }
    const key = gridKey(chunk.x, chunk.y);
    if (touched.keys.has(key)) return;
    touched.keys.add(key);
    touched.regions.push(chunkRegion(chunk));
  }

  #flush(): void {
    const batch = this.#batch;
    this.#batch = [];
    this.#touched.clear();
    // A task each, so that a listener that throws is reported and the rest still hear.
    for (const listener of this.listeners) {
      queueMicrotask(() => {
        if (this.listeners.has(listener)) listener(batch);
      });
    }
  }
}
