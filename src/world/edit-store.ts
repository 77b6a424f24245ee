import type { TileMap } from "../core/tile-map.ts";

/** What keeps a record of the edits to a world's maps. A map's `key` names it in every session. */
export interface EditStore {
  /** Starts the record of a map that has just been read, and makes its stored edits. Returns whether it had any. */
  open(key: string, map: TileMap): boolean;
  /**
   * Hears that a map has left the world. Returns whether the world may let go of it and lose nothing. `editedAside` says that
   * one of its templates or its own tilesets has changed.
   */
  shelve(key: string, edited: boolean, editedAside: boolean): boolean;
  /** Forgets the edits of one map. */
  discard(key: string): void;
  /** Forgets the edits of every map but some. */
  discardAllBut(keys: readonly string[]): void;
  destroy(): void;
}
