// A document remembers the bytes that it was read from, which are the base of every merge. Every write names the digest
// that it expects the file to have.

import { signal } from "@preact/signals";
import type { LoadOptions, TileMap } from "tilewright";
import { EditHistory } from "tilewright/edit";
import type { KnownFiles, MapFiles } from "../state/map-files.ts";
import { type MapRef, nameOf } from "../workspace/workspace.ts";
import { Draft } from "./draft.ts";

/** Why what has changed on disk has not been taken in. */
export interface Trouble {
  readonly text: string;
  /** `conflict`: the same things have unsaved edits. `recast`: nothing can be merged. `unreadable`: it does not load. */
  readonly kind: "conflict" | "recast" | "unreadable";
  /** The changes that it is about, so that they are looked into once. */
  readonly signature: string;
}

/** A file while it is open: what it holds, what of that is unsaved, and how it stands with the disk. */
export abstract class FileDocument {
  abstract readonly kind: "map" | "tileset";
  readonly ref: MapRef;
  readonly title: string;
  /** What the file holds. A tileset is held in a map that has nothing else. */
  readonly map: TileMap;
  /** The files that it was last the same as, or merged with. They are the base of every merge. */
  readonly files: MapFiles;
  readonly history: EditHistory;
  readonly draft: Draft;
  /** Whether it has edits of its own that its file lacks. */
  readonly edited = signal(false);
  readonly trouble = signal<Trouble>();
  /** Rises whenever its base changes, so that work which has waited can tell that it is out of date. */
  epoch = 0;

  constructor(ref: MapRef, map: TileMap, files: MapFiles) {
    this.ref = ref;
    this.title = nameOf(ref.location) + (ref.level ? `: ${ref.level}` : "");
    this.map = map;
    this.files = files;
    this.history = new EditHistory(map, { onChange: () => this.onStep() });
    this.draft = new Draft(this);
  }

  /** Loads its file again, sharing nothing. */
  abstract read(files: MapFiles, options?: LoadOptions): Promise<TileMap>;

  /** Loads it from files as they once were: by default, its base. */
  readAsOf(known: KnownFiles = new Map(this.files.known), options?: LoadOptions): Promise<TileMap> {
    const files = this.files.afresh();
    return this.read(files, { ...options, read: files.readerOf(known) });
  }

  /** Notes that its base has changed. `base` is that as `read` gives it, if it has been loaded. */
  abstract rebase(base: TileMap | undefined, isEdited: boolean): void;

  /** Makes a change that came from elsewhere, and so is no step of undo. */
  receive<T>(change: () => T): T {
    return this.history.untracked(change);
  }

  /** Notes that it has an edit which no undo of its own takes back. */
  markEdited(): void {
    this.edited.value = true;
    this.draft.schedule();
  }

  /** Lets go of what it holds, and of its draft. */
  close(): void {
    this.edited.value = false;
    this.history.destroy();
    void this.draft.discard();
  }

  protected onStep(): void {}
}

/** The names of some documents, as a list in a sentence. */
export function titlesOf(documents: readonly FileDocument[]): string {
  return new Intl.ListFormat("en").format(new Set(documents.map(({ title }) => title)));
}
