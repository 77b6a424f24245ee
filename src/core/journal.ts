import type { ChunkStore } from "./chunk-store.ts";

/**
 * Hears of each change to a map just before it is made, with the way back. The way back must itself go through the
 * model, so that it is heard in turn: that is what makes redo. `edit/history.ts` is the one that listens.
 */
export interface Journal {
  /** Whether it is in a transaction. Of the maps that share a tileset, that one made the change. */
  readonly busy: boolean;
  /** Whether it is taking changes back, which puts back the very gids that were there. */
  readonly replaying: boolean;
  /** Tilesets must move apart. `move` does that, and renumbers cells and objects; it is called when the journal is ready. */
  renumber(move: () => void): void;
  /** A value of `owner` is about to be replaced. Only its first value in a step is kept. */
  value<T>(owner: object, key: string, read: () => T, write: (value: T) => void): void;
  /** Something is about to be added, removed or moved. */
  action(revert: () => void): void;
  /** Cells of a chunk are about to be written. */
  chunk(store: ChunkStore, x: number, y: number): void;
}
