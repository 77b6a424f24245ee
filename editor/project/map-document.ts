import { batch, signal } from "@preact/signals";
import type { TileMap } from "tilewright";
import { EditHistory } from "tilewright/edit";
import { Draft } from "../state/draft.ts";
import type { MapFiles } from "../state/map-files.ts";
import { nameOf } from "../workspace/workspace.ts";

/** A map's file while it is open: the map, its history, and what of it is unsaved. */
export class MapDocument {
  readonly map: TileMap;
  readonly files: MapFiles;
  readonly title: string;
  readonly history: EditHistory;
  readonly draft: Draft;
  readonly unsaved = signal(false);
  /** The labels of the next undo and redo. It is given a new value at each step, undo and redo. */
  readonly steps = signal<{ undo?: string | undefined; redo?: string | undefined }>({});
  /** The files that have changed on disk under unsaved edits, with their new stamps. */
  readonly changedOnDisk = signal<ReadonlyMap<string, string>>(new Map());
  readonly #stopListening: () => void;
  #savedState = 0;

  constructor(map: TileMap, files: MapFiles) {
    this.map = map;
    this.files = files;
    this.title = nameOf(files.ref.location) + (files.ref.level ? `: ${files.ref.level}` : "");
    this.history = new EditHistory(map, { onChange: () => this.#onStep() });
    this.draft = new Draft(map, files, () => this.unsaved.peek());
    this.#stopListening = map.onChange((changes) => this.draft.note(changes));
  }

  /** Notes that the map as it stands is in its file, or with false that no state of it is. */
  markSaved(saved = true): void {
    this.#savedState = saved ? this.history.state : -1;
    this.#onStep();
  }

  /** Lets go of the map and of its draft. */
  close(): void {
    this.#stopListening();
    this.history.destroy();
    void this.draft.discard();
  }

  #onStep(): void {
    const { state, undoLabel, redoLabel } = this.history;
    batch(() => {
      this.unsaved.value = state !== this.#savedState;
      this.steps.value = { undo: undoLabel, redo: redoLabel };
    });
    this.draft.schedule();
  }
}
