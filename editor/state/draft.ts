import { encodeMap, type Layer, type MapChange, type Region, type TileLayer, type TileMap } from "tilewright";
import { database, type DraftHead, type PageKey } from "../workspace/database.ts";
import { drawing } from "./app.ts";
import type { MapFiles } from "./map-files.ts";
import { messageOf, tell } from "./messages.ts";

/** Cells along the side of a page. A stroke rewrites only the pages that it touched, whatever the map's size. */
export const PAGE = 128;
/** While the first copy is made, it is this many pages at a time, so that the editor still answers. */
const PAGES_AT_ONCE = 32;
const DELAY_MILLISECONDS = 150;
const NO_CELLS: Region = { col: 0, row: 0, width: 0, height: 0 };

/** Keeps a map's unsaved edits in the browser's database, from which they outlive the tab. */
export class Draft {
  /** A lock of this name is held for as long as its map is open. */
  readonly #id = `tilewright ${Date.now()} ${Math.random()}`;
  readonly #map: TileMap;
  readonly #files: MapFiles;
  readonly #isUnsaved: () => boolean;
  readonly #stale = new Map<string, { layer: TileLayer; col: number; row: number }>();
  #skeleton: Uint8Array | undefined;
  #holdsEdits = false;
  #scheduled = false;
  #writing = Promise.resolve();
  #release: (() => void) | undefined;
  #ended = false;

  constructor(map: TileMap, files: MapFiles, isUnsaved: () => boolean) {
    this.#map = map;
    this.#files = files;
    this.#isUnsaved = isUnsaved;
    const held = new Promise<void>((resolve) => (this.#release = resolve));
    void navigator.locks?.request(this.#id, () => held);
    for (const layer of map.layers) this.#touchAll(layer);
    this.schedule();
  }

  note(changes: readonly MapChange[]): void {
    for (const change of changes) {
      if (change.type === "cells")
        for (const { col, row } of change.regions) this.#touch(change.layer, col, row);
      else this.#skeleton = undefined;
      if (change.type === "layer-added") this.#touchAll(change.layer);
    }
    this.schedule();
  }

  schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setTimeout(() => {
      this.#scheduled = false;
      if (drawing.peek()) this.schedule();
      else void this.flush();
    }, DELAY_MILLISECONDS);
  }

  /** Brings the database up to date, and gives whether it could. */
  flush(): Promise<boolean> {
    const written = this.#writing.then(() => this.#write());
    this.#writing = written.catch((error: unknown) => {
      // What was taken for this write is no longer known, so the next starts afresh.
      for (const layer of this.#map.layers) this.#touchAll(layer);
      tell(`This browser can't keep a copy of unsaved work, so save often. ${messageOf(error)}`, "error");
    });
    return written.then(
      () => true,
      () => false,
    );
  }

  async discard(): Promise<void> {
    this.#ended = true;
    await this.#writing;
    await deleteDraft(this.#id).catch(() => undefined);
    this.#release?.();
  }

  async #write(): Promise<void> {
    // A large map is copied as soon as it opens, so that its first edit is safe as quickly as any other.
    while (!this.#holdsEdits && this.#stale.size > PAGES_AT_ONCE && !this.#ended)
      await this.#store(PAGES_AT_ONCE, undefined);
    if (this.#ended) return;
    if (!this.#isUnsaved()) return this.#holdsEdits ? this.#store(0, undefined) : undefined;
    const { read, ref } = this.#files;
    this.#skeleton ??= await encodeMap(this.#map, {
      region: NO_CELLS,
      location: ref.location,
      read,
      force: true,
      onWarning() {},
    });
    await this.#store(Infinity, this.#skeleton);
  }

  /** Writes some pages and the head, all or nothing. */
  async #store(count: number, skeleton: Uint8Array | undefined): Promise<void> {
    const transaction = (await database()).transaction(["drafts", "pages"], "readwrite");
    const pages = transaction.objectStore("pages");
    const requests: Promise<unknown>[] = [transaction.done];
    for (const [name, { layer, col, row }] of this.#stale) {
      if (count-- <= 0) break;
      this.#stale.delete(name);
      const key: PageKey = [this.#id, layer.id, col, row];
      const gids = layer.read({ col, row, width: PAGE, height: PAGE });
      let bits = 0;
      for (let index = 0; index < gids.length; index++) bits |= gids[index]!;
      requests.push(
        bits === 0 ? pages.delete(key) : pages.put(bits >>> 16 ? gids : new Uint16Array(gids), key),
      );
    }
    const { ref, stamps } = this.#files;
    const head: DraftHead = { id: this.#id, ref, time: Date.now(), skeleton, stamps };
    await Promise.all([...requests, transaction.objectStore("drafts").put(head, this.#id)]);
    this.#holdsEdits = skeleton !== undefined;
  }

  #touch(layer: TileLayer, col: number, row: number): void {
    const page = { layer, col: col & -PAGE, row: row & -PAGE };
    this.#stale.set(`${layer.id} ${page.col} ${page.row}`, page);
  }

  #touchAll(layer: Layer): void {
    if (layer.type === "group") for (const each of layer.layers) this.#touchAll(each);
    const used = layer.type === "tile" && layer.usedRegion();
    if (!used) return;
    // An infinite layer may have a few tiles that lie very far apart.
    if (used.width * used.height > 2 ** 26)
      return layer.forEach((_gid, col, row) => this.#touch(layer, col, row));
    for (let row = used.row & -PAGE; row < used.row + used.height; row += PAGE)
      for (let col = used.col & -PAGE; col < used.col + used.width; col += PAGE) this.#touch(layer, col, row);
  }
}

/** The keys of all the pages of a draft. */
export function pagesOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}

export async function deleteDraft(id: string): Promise<void> {
  const db = await database();
  await db.delete("drafts", id);
  await db.delete("pages", pagesOf(id));
}
