import type { IdRegister } from "../../core/id-register.ts";
import type { Layer } from "../../core/layer.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { objectsOf } from "../compare/pairing.ts";
import { idOfKey } from "./patch.ts";

/** Peers draw their ids from here up, where no editor's counting gets to. */
export const FIRST_PEER_ID = 2 ** 24;
/** No newcomer gets an id from here up, so that counting on from the highest stays within Tiled's 32 bits. */
export const ID_END = 2 ** 31 - 2 ** 23;

/**
 * The layers or objects of a map by **key**: the id, after a letter for a layer's type. Where a file repeats an id,
 * the later items have `#1`, `#2` and so on after it. An item that has left is known for as long as anything holds it.
 */
export class Directory<T extends Layer | MapObject> {
  readonly #keys = new WeakMap<T, string>();
  readonly #items = new Map<string, WeakRef<T>>();
  #pruneAt = 1024;
  #lastId: number | undefined;

  constructor(register: IdRegister<T>, items: readonly T[]) {
    const repeats = new Map<string, number>();
    for (const item of items) {
      const key = plainKey(item);
      if (this.#items.has(key)) repeats.set(key, (repeats.get(key) ?? 0) + 1);
      this.enter(item, repeats.has(key) ? `${key}#${repeats.get(key)}` : key);
    }
    register.directory = this;
  }

  /** The key of an item that is or was in the map. */
  keyOf(item: T): string {
    return this.#keys.get(item)!;
  }

  /** What had a key last. It may have left the map. */
  find(key: string): T | undefined {
    const item = this.#items.get(key)?.deref();
    return item?.id === idOfKey(key) ? item : undefined;
  }

  enter(item: T, key = this.#keys.get(item)): void {
    if (key === undefined || idOfKey(key) !== item.id) key = plainKey(item);
    this.#keys.set(item, key);
    if (this.#items.set(key, new WeakRef(item)).size < this.#pruneAt) return;
    for (const [each, reference] of this.#items) if (!reference.deref()) this.#items.delete(each);
    this.#pruneAt = 2 * this.#items.size + 1024;
  }

  /** From now on newcomers count on from a random id, so that they meet none of another peer's. */
  share(): void {
    this.#lastId ??= FIRST_PEER_ID + Math.floor(Math.random() * (ID_END - 2 * FIRST_PEER_ID));
  }

  freshId(): number | undefined {
    if (this.#lastId === undefined) return undefined;
    const isTaken = (id: number): boolean =>
      ["", "t", "o", "i", "g"].some((type) => this.#items.has(type + id));
    do this.#lastId = this.#lastId + 1 < ID_END ? this.#lastId + 1 : FIRST_PEER_ID;
    while (isTaken(this.#lastId));
    return this.#lastId;
  }
}

function plainKey(item: Layer | MapObject): string {
  return ("type" in item ? item.type[0]! : "") + item.id;
}

/** The directory of a map's layers, made at first use. */
export function layerDirectory(map: TileMap): Directory<Layer> {
  return (
    (map.layerIds.directory as Directory<Layer> | undefined) ?? new Directory(map.layerIds, map.allLayers())
  );
}

/** The directory of a map's objects, made at first use. */
export function objectDirectory(map: TileMap): Directory<MapObject> {
  return (
    (map.objectIds.directory as Directory<MapObject> | undefined) ??
    new Directory(map.objectIds, objectsOf(map))
  );
}
