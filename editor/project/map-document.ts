import { batch, computed, signal } from "@preact/signals";
import type { LoadOptions, TileMap } from "tilewright";
import type { MapFiles } from "../state/map-files.ts";
import { FileDocument } from "./file-document.ts";
import { Followers } from "./followers.ts";
import { pullLinks, pullShownLinks, pushLinks, sourcesOf } from "./links.ts";
import { documentOfTileset, usesTilesetFiles } from "./shared-tilesets.ts";

/** A map's file while it is open. */
export class MapDocument extends FileDocument {
  readonly kind = "map";
  /** The labels of the next undo and redo. It is given a new value at each step, undo and redo. */
  readonly steps = signal<{ undo?: string | undefined; redo?: string | undefined }>({});
  /** The maps that link to its layers, and keep up when those are renamed or resized. */
  readonly followers: Followers;
  /** All that is saved with it, itself last: its tilesets, its links' sources, its followers, and theirs. */
  readonly family = computed(() => this.#gather(new Set(), []));
  /** Whether a save has anything to write. */
  readonly unsaved = computed(() => this.family.value.some(({ edited }) => edited.value));
  /** Is given a new box when its tilesets or links may have changed. */
  readonly #watched = signal({ map: this.map });
  #savedState = 0;
  /** As they were before the latest step. */
  #bounds = this.map.bounds;

  /** `openLinkers` opens the maps that link to it. */
  constructor(map: TileMap, files: MapFiles, openLinkers: () => Promise<MapDocument[]>) {
    super(files.ref, map, files);
    files.sharesTilesets = usesTilesetFiles(map);
    this.followers = new Followers(this, openLinkers);
    this.#restartDraft(false);
  }

  read(files: MapFiles, options?: LoadOptions): Promise<TileMap> {
    return files.loadAlone(this.ref.location, options);
  }

  rebase(_base: TileMap | undefined, isEdited: boolean): void {
    this.epoch++;
    this.#bounds = this.map.bounds;
    this.#savedState = isEdited ? -1 : this.history.state;
    this.edited.value = isEdited;
    if (!isEdited) this.followers.changed.value = [];
    this.#restartDraft(isEdited);
  }

  override markEdited(): void {
    this.#savedState = -1;
    super.markEdited();
  }

  override receive<T>(change: () => T): T {
    const result = super.receive(change);
    this.#watched.value = { map: this.map };
    return result;
  }

  protected override onStep(): void {
    const { state, undoLabel, redoLabel } = this.history;
    batch(() => {
      this.steps.value = { undo: undoLabel, redo: redoLabel };
      this.edited.value = state !== this.#savedState;
      this.#watched.value = { map: this.map };
    });
    this.draft.schedule();
    // The same code may yet be making steps in other maps.
    queueMicrotask(() => batch(() => this.#spread()));
  }

  /** Takes what a step did to the maps that are linked with this one. */
  #spread(): void {
    const { bounds } = this.map;
    // Cells that have moved with a resize were not painted.
    if (bounds === this.#bounds) pushLinks(this);
    this.#bounds = bounds;
    pullLinks(this);
    pullShownLinks();
    this.followers.keepUp();
  }

  /** Its patches can start from its files only while it, and all that it shares, is as those have it. */
  #restartDraft(isEdited: boolean): void {
    const isAsRead = (each: FileDocument): boolean =>
      !each.edited.peek() &&
      [undefined, each.files.stampOf(each.ref.location)].includes(this.files.stampOf(each.ref.location));
    this.draft.restart(!isEdited && this.family.peek().every(isAsRead) ? [] : undefined);
  }

  #gather(seen: Set<FileDocument>, list: FileDocument[]): FileDocument[] {
    const { map } = this.#watched.value;
    seen.add(this);
    for (const { tileset } of map.tilesets) {
      const document = documentOfTileset(tileset);
      if (document && !list.includes(document)) list.push(document);
    }
    for (const other of [...sourcesOf(this).values(), ...this.followers.changed.value])
      if (!seen.has(other)) other.#gather(seen, list);
    return (list.push(this), list);
  }
}
