import type { MapImage } from "../core/image.ts";
import { traitsOf } from "../core/map-formats.ts";
import { imagesOf, imagesOfTileset } from "../core/map-images.ts";
import type { TileMap } from "../core/tile-map.ts";
import { Tileset } from "../core/tileset.ts";
import { overlook, watchTileset } from "./edits.ts";
import { type ImageFetcher, Repairs } from "./repairs.ts";
import { swapImages } from "./swap-images.ts";

interface StockItem {
  thing: Tileset | MapImage;
  edited: boolean;
  /** The number of the latest read that had begun when it was last asked for. */
  askedIn: number;
}

/** Tidying looks at every map, so it waits until it has been called for once for each so many of them. */
const MAPS_A_CALL = 32;

/**
 * The tilesets and images that a world's maps share. Each is kept while a map of the world uses it, and a tileset that
 * has been edited is kept for good. Anything else is read again when it is next needed.
 */
export class Stock {
  readonly #items = new Map<string, StockItem>();
  readonly #pending = new Map<string, Promise<object>>();
  /** Tilesets that were let go, and that the game may still hold. Files are read just the same whether it does or not. */
  readonly #retired = new Map<string, WeakRef<Tileset>>();
  readonly #tilesets = new WeakSet<Tileset>();
  readonly #maps = new Set<TileMap>();
  /** The numbers of the reads under way, the oldest first. */
  readonly #reads = new Set<number>();
  readonly #repairs: Repairs;
  readonly #keepColumns: boolean;
  #lastRead = 0;
  /** While something may be unused: the latest read that had begun when it became so, and that may have taken it. */
  #untidyUntil: number | undefined;
  /** How often tidying has been put off. */
  #putOff = 0;

  constructor(fetch: ImageFetcher, keepColumns = false) {
    this.#repairs = new Repairs(fetch, () => {
      for (const item of this.#items.values())
        if (!(item.thing instanceof Tileset))
          item.thing = this.#repairs.replacementFor(item.thing) ?? item.thing;
      this.#repair(this.#maps);
    });
    this.#keepColumns = keepColumns;
  }

  /** What is kept under a key, or else what `make` gives. */
  async get<T extends object>(key: string, make: () => Promise<T>): Promise<T> {
    for (let other; (other = this.#pending.get(key));) {
      // The load that began it may have been stopped, in which case this one tries for itself.
      await other.catch(() => undefined);
    }
    const item = this.#items.get(key);
    if (item) return Object.assign(item, { askedIn: this.#lastRead }).thing as T;
    const making = make()
      .then((made) => this.#store(key, made as StockItem["thing"]) as Promise<T>)
      .finally(() => this.#pending.delete(key));
    this.#pending.set(key, making);
    return making;
  }

  /** Whether a tileset is one that it shares. */
  readonly shares = (tileset: Tileset): boolean => this.#tilesets.has(tileset);

  /** Counts a tileset of the game's own as shared. */
  share(tileset: Tileset): void {
    this.#tilesets.add(tileset);
  }

  /** Reads a map, and keeps what that uses until it is dismissed. */
  admit(read: () => Promise<TileMap>, signal: AbortSignal | undefined): Promise<TileMap> {
    return this.#asRead(async () => {
      const map = await read();
      await this.#repairs.afterLoad(imagesOf(map), signal);
      this.#maps.add(map);
      this.#repair([map]);
      return map;
    });
  }

  /** Reads more for a map that it has admitted, which may give that map more tilesets. */
  extend(map: TileMap, read: () => Promise<void>): Promise<void> {
    return this.#asRead(async () => {
      await read();
      this.#repair(this.#maps.has(map) ? [map] : []);
      // Tidying also finds the images that the map now waits for.
      this.#untidyUntil = this.#lastRead;
    });
  }

  async #asRead<T>(read: () => Promise<T>): Promise<T> {
    const number = ++this.#lastRead;
    this.#reads.add(number);
    try {
      return await read();
    } catch (error) {
      this.#untidyUntil = this.#lastRead;
      throw error;
    } finally {
      this.#reads.delete(number);
      this.#tidySoon();
    }
  }

  /** Notes that the world has let go of a map. */
  dismiss(map: TileMap): void {
    this.#maps.delete(map);
    this.#untidyUntil = this.#lastRead;
    // A read that takes the map's place will likely need the same things, and tidies when it ends.
    queueMicrotask(() => {
      if (this.#reads.size === 0) this.#tidySoon();
    });
  }

  /** Asks again for the images that have waited long enough. */
  poll(): void {
    if (this.#putOff > 0) this.#tidy();
    this.#repairs.poll();
  }

  destroy(): void {
    this.#repairs.destroy();
    this.#items.clear();
    this.#retired.clear();
  }

  async #store(key: string, made: StockItem["thing"]): Promise<StockItem["thing"]> {
    if (made instanceof Tileset) {
      const old = this.#retired.get(key)?.deref();
      const isSame = old && (await isAlike(old, made));
      // An edit may have brought the old one back meanwhile.
      if (this.#items.has(key)) return this.#items.get(key)!.thing;
      this.#retired.delete(key);
      made = isSame ? revive(old, made) : this.#watch(key, made);
    }
    this.#items.set(key, { thing: made, edited: false, askedIn: this.#lastRead });
    return made;
  }

  #watch(key: string, tileset: Tileset): Tileset {
    this.#tilesets.add(tileset);
    watchTileset(tileset, () => {
      if ((this.#items.get(key)?.thing ?? this.#retired.get(key)?.deref()) === tileset)
        this.#items.set(key, { thing: tileset, edited: true, askedIn: 0 });
    });
    return tileset;
  }

  #repair(maps: Iterable<TileMap>): void {
    const { replacementFor } = this.#repairs;
    for (const map of maps) {
      if (!imagesOf(map).some(replacementFor)) continue;
      // As when the image is there at once: only Tiled's maps follow its width.
      const recut = !this.#keepColumns && traitsOf(map).isTiled === true;
      overlook(this.#maps, () => {
        for (const { tileset } of map.tilesets) swapImages(tileset, replacementFor, recut);
      });
      for (const layer of map.allLayers())
        if (layer.type === "image" && layer.image)
          layer.repairImage(replacementFor(layer.image) ?? layer.image);
    }
  }

  /** Tidies now, or with many maps by the next `poll` at the latest. */
  #tidySoon(): void {
    if (this.#untidyUntil !== undefined && ++this.#putOff * MAPS_A_CALL >= this.#maps.size) this.#tidy();
  }

  /** Lets go of what no map uses, no read under way may have taken, and nobody has edited. */
  #tidy(): void {
    if (this.#untidyUntil === undefined) return;
    this.#putOff = 0;
    const [oldestRead = Infinity] = this.#reads;
    const tilesets = new Set([...this.#maps].flatMap((map) => map.tilesets.map(({ tileset }) => tileset)));
    const images = new Set<MapImage | undefined>();
    for (const map of this.#maps)
      for (const layer of map.allLayers()) if (layer.type === "image") images.add(layer.image);
    for (const { thing, edited, askedIn } of this.#items.values()) {
      if (thing instanceof Tileset && (edited || askedIn >= oldestRead)) tilesets.add(thing);
      else if (askedIn >= oldestRead) images.add(thing as MapImage);
    }
    for (const tileset of tilesets) for (const image of imagesOfTileset(tileset)) images.add(image);

    for (const [key, reference] of this.#retired) if (!reference.deref()) this.#retired.delete(key);
    for (const [key, { thing }] of this.#items) {
      if (thing instanceof Tileset ? tilesets.has(thing) : images.has(thing)) continue;
      this.#items.delete(key);
      if (thing instanceof Tileset) this.#retired.set(key, new WeakRef(thing));
    }
    this.#repairs.keepTo([...images].filter((image) => image !== undefined));
    if (oldestRead > this.#untidyUntil) this.#untidyUntil = undefined;
  }
}

async function isAlike(a: Tileset, b: Tileset): Promise<boolean> {
  return (
    a.columns === b.columns && a.idEnd === b.idEnd && (await a.ownFile?.digest) === (await b.ownFile?.digest)
  );
}

/** A tileset that the game still holds stays the one that the maps use, with the images that have just been read. */
function revive(old: Tileset, fresh: Tileset): Tileset {
  swapImages(old, (_, tile) => (tile ? fresh.tiles.get(tile.id) : fresh)?.image, false);
  return old;
}
