import { batch, computed, signal } from "@preact/signals";
import type { LoadOptions, MapChange, TileMap } from "tilewright";
import type { MapFiles } from "../state/map-files.ts";
import { FileDocument } from "./file-document.ts";
import { Followers } from "./followers.ts";
import { pullLinks, pushLinks, sourcesOf } from "./links.ts";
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
  readonly #stopListening: () => void;
  #savedState = 0;
  /** What has changed since the last step. */
  readonly #touched = new Set<"map" | "size" | "shared tileset">();

  /** `openLinkers` opens the maps that link to it. */
  constructor(map: TileMap, files: MapFiles, openLinkers: () => Promise<MapDocument[]>) {
    super(files.ref, map, files);
    files.sharesTilesets = usesTilesetFiles(map);
    this.followers = new Followers(this, openLinkers);
    this.#stopListening = map.onChange((changes) => this.#note(changes));
    this.#restartDraft(false);
  }

  read(files: MapFiles, options?: LoadOptions): Promise<TileMap> {
    return files.loadAlone(this.ref.location, options);
  }

  rebase(_base: TileMap | undefined, isEdited: boolean): void {
    this.epoch++;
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
    queueMicrotask(() => this.#touched.clear());
    return result;
  }

  override close(): void {
    this.#stopListening();
    super.close();
  }

  protected override onStep(): void {
    this.steps.value = { undo: this.history.undoLabel, redo: this.history.redoLabel };
    // By then the map has told what the step changed.
    queueMicrotask(() => batch(() => this.#afterStep()));
  }

  #afterStep(): void {
    const { state } = this.history;
    const isTilesetsAlone = this.#touched.has("shared tileset") && !this.#touched.has("map");
    if (isTilesetsAlone && !this.edited.peek()) this.#savedState = state;
    this.edited.value = state !== this.#savedState;
    this.draft.schedule();
    // Cells that have moved with a resize were not painted.
    if (this.#touched.has("size")) pullLinks(this);
    else pushLinks(this);
    this.#touched.clear();
    this.followers.keepUp();
  }

  #note(changes: readonly MapChange[]): void {
    for (const change of changes)
      this.#touched.add(
        change.type === "tileset" && documentOfTileset(change.tileset) ? "shared tileset" : "map",
      );
    if (changes.some((change) => change.type === "map" && ["width", "height"].includes(change.field)))
      this.#touched.add("size");
    if (changes.some(({ type }) => type.startsWith("layer") || type.startsWith("tileset-")))
      this.#watched.value = { map: this.map };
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
