import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Patch } from "tilewright/edit";
import type { MapRef, StampedFile } from "./workspace.ts";

/** Unsaved work on one file. */
export interface DraftHead {
  readonly id: string;
  readonly ref: MapRef;
  /** The map to open for it: itself, or for a tileset one that uses it. */
  readonly map: MapRef;
  readonly time: number;
}

/** Unsaved work as the first release kept it: a whole map, with its tiles in pages. */
export interface WholeDraftHead extends Omit<DraftHead, "map"> {
  /** The map without its tiles, as a `.twmap`. Without one there is nothing unsaved. */
  readonly skeleton: Uint8Array | undefined;
  /** The stamps of the files that it was made from. */
  readonly stamps: ReadonlyMap<string, string>;
}

interface FileStores extends DBSchema {
  /** The browser's own workspace, by path. */
  files: { key: string; value: File };
  drafts: { key: string; value: WholeDraftHead };
  pages: { key: [draft: string, layer: number, col: number, row: number]; value: Uint16Array | Uint32Array };
}

interface ProjectStores extends DBSchema {
  heads: { key: string; value: DraftHead };
  /** The files, other than images, that a draft's patches start from. */
  bases: { key: string; value: Map<string, StampedFile | undefined> };
  patches: { key: [draft: string, index: number]; value: Patch };
  /** The folders that have been opened, by the root that each was given. */
  folders: { key: string; value: FileSystemDirectoryHandle };
}

let files: Promise<IDBPDatabase<FileStores>> | undefined;
let project: Promise<IDBPDatabase<ProjectStores>> | undefined;

/** The files that have been copied into the browser, and the first release's drafts. */
export function fileDatabase(): Promise<IDBPDatabase<FileStores>> {
  return (files ??= openDB<FileStores>("tilewright", 1, {
    upgrade(db) {
      for (const name of ["drafts", "pages", "files"] as const) db.createObjectStore(name);
    },
  }));
}

/** Drafts and folders. An upgrade of the other database would wait for every tab that still runs an earlier editor. */
export function projectDatabase(): Promise<IDBPDatabase<ProjectStores>> {
  return (project ??= openDB<ProjectStores>("tilewright project", 1, {
    upgrade(db) {
      for (const name of ["heads", "bases", "patches", "folders"] as const) db.createObjectStore(name);
    },
  }));
}
