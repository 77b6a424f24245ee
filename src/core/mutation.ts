// A map that nobody observes makes no reports. Cells are reported by the chunk, and an observer that needs their old
// values copies the chunk at its first touch. An undo is reported like any change, which yields its redo.

import type { Chunk } from "./chunk-store.ts";
import type { Cell, Region } from "./geometry.ts";
import type { Layer } from "./layer.ts";
import type { LayerParent } from "./layer-tree.ts";
import type { MapObject } from "./map-object.ts";
import type { ObjectLayer } from "./object-layer.ts";
import type { Property } from "./properties.ts";
import type { Tile } from "./tile.ts";
import type { TileLayer } from "./tile-layer.ts";
import type { TileMap } from "./tile-map.ts";
import type { Tileset, TilesetCut } from "./tileset.ts";
import type { MapTileset } from "./tileset-list.ts";

/** A part of the model that has fields and properties. */
export type Thing = TileMap | Layer | MapObject | Tileset | Tile;

/** Where a layer or an object stands among its siblings. */
export interface Position<Parent> {
  readonly parent: Parent;
  readonly index: number;
}

interface Replacement<Type, Target, Value> {
  readonly type: Type;
  readonly thing: Target;
  readonly before: Value;
  readonly after: Value;
}

/** The one report of a change to the model. It is made just before the change, so `thing` is still as it was. */
export type Mutation =
  | (Replacement<"field", Thing, unknown> & { readonly field: string })
  | (Replacement<"property", Thing, Property | undefined> & { readonly name: string })
  | (Replacement<"cell-data", TileLayer, unknown> & { readonly col: number; readonly row: number })
  | Replacement<"layer", Layer, Position<LayerParent> | undefined>
  | Replacement<"object", MapObject, Position<ObjectLayer> | undefined>
  /** `shift` is how far the cells move with it, if that is known. Their moves are reported too. */
  | (Replacement<"size", TileMap, Readonly<Region>> & { readonly shift: Cell | undefined })
  | Replacement<"tilesets", TileMap, readonly MapTileset[]>
  /** With an `id`, a collection gains or loses that tile. `tile` is what had the id before. */
  | (Replacement<"cut", Tileset, TilesetCut> & { readonly id: number; readonly tile: Tile | undefined })
  /** What an editing tool remembers of a layer. It is undone with the layer, but is no part of the map. */
  | (Replacement<"memo", TileLayer, unknown> & { readonly memos: Map<string, unknown>; readonly key: string })
  /** Cells are not copied for a report: `before` is the chunk itself, and the store has the cells after. */
  | {
      readonly type: "cells";
      readonly thing: TileLayer;
      readonly x: number;
      readonly y: number;
      readonly before: Chunk | undefined;
    };

/** Hears of mutations. Undo, `onChange`, patches and a world's record of edits are each one of these. */
export interface Observer {
  hear(mutation: Mutation): void;
  /** Hears that a transaction opens. It returns what hears of the end, and whether all since has been taken back. */
  begin?(): (isUndone: boolean) => void;
}

/** Those who observe a map or a tileset. */
export class Observers extends Set<Observer> {
  report(mutation: Mutation): void {
    for (const observer of this) observer.hear(mutation);
  }
}

/** The tileset that something is, or is a tile of. */
export function tilesetOf(thing: Thing): Tileset | undefined {
  return "tileset" in thing ? thing.tileset : "tiles" in thing ? thing : undefined;
}
