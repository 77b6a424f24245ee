import { quote, TilewrightError } from "../../core/errors.ts";
import { imagesOf } from "../../core/map-images.ts";
import type { TileMap } from "../../core/tile-map.ts";
import type { Journal } from "./journal.ts";
import { Ledger, type Replay } from "./ledger.ts";
import { patchOf, replayOn } from "./saved-edits.ts";

/** The record of a generated world, which keeps a piece that has left as a patch. */
export class PieceLedger extends Ledger {
  override replay: Replay | undefined = replayOn;
  /** What each piece had, when it was made, that a patch could not bring back if it changed. */
  readonly #made = new WeakMap<TileMap, ReadonlySet<unknown>>();
  /** For the pieces that have been edited since they were let go: what stores those edits. */
  readonly #late = new Set<() => void>();
  /** How often all edits have been forgotten. */
  #era = 0;

  override open(key: string, map: TileMap): boolean {
    this.settle();
    this.#made.set(map, new Set(unpatchable(map)));
    return super.open(key, map);
  }

  override shelve(key: string, _edited: boolean, editedAside: boolean): boolean {
    const journal = this.maps.journals.get(key)!;
    if (editedAside || !this.#store(key, journal)) return false;
    this.maps.journals.delete(key);
    this.#followDropped(key, journal);
    return true;
  }

  override discard(key: string): void {
    this.settle();
    super.discard(key);
  }

  override discardAllBut(keys: readonly string[]): void {
    this.#era++;
    super.discardAllBut(keys);
  }

  override settle(): void {
    for (const store of this.#late) if (this.#late.delete(store)) store();
  }

  /** Stores a piece's edits as a patch, and returns whether that holds them all. */
  #store(key: string, journal: Journal): boolean {
    const made = this.#made.get(journal.map)!;
    let isWhole = unpatchable(journal.map).every(
      (each) => made.has(each) || journal.derivedTilesets.has(each),
    );
    const patch = patchOf(journal, () => (isWhole = false));
    // Images that came from no file can't be told apart by a patch.
    if (Object.values(patch?.layers ?? {}).some((layer) => "image" in Object(layer))) return false;
    if (isWhole && patch) this.maps.stored.set(key, JSON.stringify(patch));
    return isWhole;
  }

  /** The game may hold on to a piece that was dropped, as an `async` listener does, and edit it later. */
  #followDropped(key: string, journal: Journal): void {
    const { journals, stored } = this.maps;
    const era = this.#era;
    let text = stored.get(key);
    const store = (): void => {
      if (era !== this.#era) return journal.stop();
      journal.loosen();
      if (!journals.has(key) && stored.get(key) === text) {
        stored.delete(key);
        if (this.#store(key, journal)) return void (text = stored.get(key));
        if (text !== undefined) stored.set(key, text);
      }
      journal.stop();
      const reason = `An edit to piece ${quote(key)} is not kept, since that map has left the world. Edit one of world.maps.`;
      this.warn(new TilewrightError("lossy", reason));
    };
    journal.loosen();
    journal.onEdit = () => {
      if (this.#late.size === 0) queueMicrotask(() => this.settle());
      this.#late.add(store);
    };
  }
}

/** The things in a map that are more than their JSON: a piece that gains one is kept whole. */
function unpatchable(map: TileMap): unknown[] {
  return [
    map.customTypes,
    map.location,
    ...map.tilesets.map(({ tileset }) => tileset),
    ...imagesOf(map).map(({ pixels }) => pixels),
  ];
}
