import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { MapRef } from "./workspace.ts";

/** Unsaved work on one map. Its tiles are in pages. */
export interface DraftHead {
  readonly id: string;
  readonly ref: MapRef;
  readonly time: number;
  /** The map without its tiles, as a `.twmap`. Without one there is nothing unsaved, and the pages are kept for the next edit. */
  readonly skeleton: Uint8Array | undefined;
  /** The stamps of the files that it was made from. */
  readonly stamps: ReadonlyMap<string, string>;
}

/** A square of one layer's tiles: the draft's id, the layer's, and the square's first column and row. */
export type PageKey = [draft: string, layer: number, col: number, row: number];

interface Stores extends DBSchema {
  drafts: { key: string; value: DraftHead };
  pages: { key: PageKey; value: Uint16Array | Uint32Array };
  /** The browser's own workspace, by location. */
  files: { key: string; value: File };
}

let opening: Promise<IDBPDatabase<Stores>> | undefined;

/** What the editor keeps in the browser. */
export function database(): Promise<IDBPDatabase<Stores>> {
  return (opening ??= openDB<Stores>("tilewright", 1, {
    upgrade(db) {
      for (const name of ["drafts", "pages", "files"] as const) db.createObjectStore(name);
    },
  }));
}
