import { chunkRegion, gridKey } from "./chunk-store.ts";
import type { Region } from "./geometry.ts";
import type { Layer } from "./layer.ts";
import type { MapObject } from "./map-object.ts";
import { type Mutation, type Observer, type Thing, tilesetOf } from "./mutation.ts";
import type { ObjectLayer } from "./object-layer.ts";
import type { Tile } from "./tile.ts";
import type { TileLayer } from "./tile-layer.ts";
import type { TileMap } from "./tile-map.ts";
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

/** The chunk of a layer in which cells changed. */
interface ChunkChange {
  readonly type: "chunk";
  readonly layer: TileLayer;
  readonly x: number;
  readonly y: number;
}

/** Turns the mutations of a map into changes, and hands them to its listeners in a microtask. */
export class ChangeBatch implements Observer {
  readonly listeners = new Set<ChangeListener>();
  readonly #map: TileMap;
  #pending: (MapChange | ChunkChange)[] = [];
  readonly #touched = new Map<TileLayer, Set<number>>();

  constructor(map: TileMap) {
    this.#map = map;
  }

  hear(mutation: Mutation): void {
    if (mutation.type === "cells") {
      const { thing: layer, x, y } = mutation;
      const keys = this.#touched.get(layer) ?? new Set();
      if (keys.has(gridKey(x, y))) return;
      this.#touched.set(layer, keys.add(gridKey(x, y)));
      this.#add({ type: "chunk", layer, x, y });
    } else for (const change of changesOf(mutation, this.#map)) this.#add(change);
  }

  begin(): (isUndone: boolean) => void {
    const pending = this.#pending;
    const { length } = pending;
    return (isUndone) => {
      // Listeners that have heard of some of it must hear that it is gone.
      if (!isUndone || pending !== this.#pending) return;
      for (const change of pending.splice(length))
        if (change.type === "chunk") this.#touched.get(change.layer)!.delete(gridKey(change.x, change.y));
    };
  }

  #add(change: MapChange | ChunkChange): void {
    if (this.#pending.push(change) === 1) queueMicrotask(() => this.#flush());
  }

  #flush(): void {
    if (this.#pending.length === 0) return;
    const regions = new Map<TileLayer, Region[]>();
    const batch = this.#pending.flatMap((change): MapChange | [] => {
      if (change.type !== "chunk") return change;
      const { layer } = change;
      if (regions.get(layer)?.push(chunkRegion(change))) return [];
      regions.set(layer, [chunkRegion(change)]);
      return { type: "cells", layer, regions: regions.get(layer)! };
    });
    this.#pending = [];
    this.#touched.clear();
    // A task each, so that a listener that throws is reported and the rest still hear.
    for (const listener of this.listeners)
      queueMicrotask(() => this.listeners.has(listener) && listener(batch));
  }
}

function changesOf(mutation: Exclude<Mutation, { type: "cells" }>, map: TileMap): MapChange[] {
  switch (mutation.type) {
    case "memo":
      return [];
    case "cell-data":
      return [{ type: "cell-data", layer: mutation.thing, col: mutation.col, row: mutation.row }];
    case "layer": {
      const { thing: layer, after } = mutation;
      return [{ type: after ? (layer.map === map ? "layer-moved" : "layer-added") : "layer-removed", layer }];
    }
    case "object": {
      const { thing: object, before, after } = mutation;
      return [{ type: after ? "object-added" : "object-removed", layer: (after ?? before)!.parent, object }];
    }
    case "tilesets": {
      const [before, after] = [mutation.before, mutation.after].map(
        (list) => new Set(list.flatMap((entry) => [entry, entry.tileset])),
      );
      const changed = [...mutation.before, ...mutation.after].filter(
        (entry) => before!.has(entry) !== after!.has(entry),
      );
      return Array.from(new Set(changed.map((entry) => entry.tileset)), (tileset) =>
        before!.has(tileset) && after!.has(tileset)
          ? fieldChange(tileset, "firstgid")
          : { type: after!.has(tileset) ? "tileset-added" : "tileset-removed", tileset },
      );
    }
    case "field":
      return [fieldChange(mutation.thing, mutation.field)];
    default:
      return [
        fieldChange(mutation.thing, { property: "properties", size: "bounds", cut: "image" }[mutation.type]),
      ];
  }
}

function fieldChange(thing: Thing, field: string): MapChange {
  if ("ranges" in thing) return { type: "map", field };
  if ("layer" in thing) return { type: "object", layer: thing.layer!, object: thing, field };
  if ("parent" in thing) return { type: "layer", layer: thing, field };
  return { type: "tileset", tileset: tilesetOf(thing)!, tile: "tileset" in thing ? thing : undefined, field };
}
