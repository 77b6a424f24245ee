import { isDeriving } from "../../core/derived.ts";
import { isJson } from "../../core/json.ts";
import { type Mutation, type Observer, tilesetOf } from "../../core/mutation.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import type { Tileset } from "../../core/tileset.ts";
import { Snapshot } from "../patch/snapshot.ts";
import { imprintOf } from "./imprint.ts";

/** Stands for what data was before it was changed in place, where no copy could be made. */
const FORMER = Symbol("former data");

/** Remembers how a map was when this was made. It costs next to nothing until the map is edited. */
export class Journal implements Observer {
  readonly map: TileMap;
  /** Hears that the map is about to be edited. */
  onEdit: (() => void) | undefined;
  /** The tilesets that keepers have added, and will add again to a fresh copy of the map. */
  readonly derivedTilesets: Set<unknown> = new Set();
  /** The stored patch that was applied to the map, and the JSON of the patch that this journal gave just after. */
  replayed: { readonly text: string; readonly result: string | undefined } | undefined;
  readonly #skips: (tileset: Tileset) => boolean;
  /** A copy of the cells' data, which a game may change in place. */
  readonly #data = new Map<TileLayer, Map<string, unknown>>();
  /** For data that is not JSON, and so has no copy: its imprint, or an empty one once the game has set it again. */
  readonly #imprints = new Map<unknown, unknown[]>();
  #snapshot: Snapshot | undefined;

  /** `skips` tells the tilesets whose own edits are recorded elsewhere. */
  constructor(map: TileMap, skips: (tileset: Tileset) => boolean) {
    this.map = map;
    this.#skips = skips;
    for (const layer of map.allLayers()) {
      if (layer.type !== "tile") continue;
      const cells = layer.allData().map(({ col, row, data }) => [`${col},${row}`, this.#keep(data)] as const);
      if (cells.length > 0) this.#data.set(layer, new Map(cells));
    }
    map.observe(this);
  }

  /** The map as it was, unless it can't have changed. */
  get before(): Snapshot | undefined {
    const snapshot = this.#snapshot ?? (this.#data.size > 0 ? this.#start() : undefined);
    if (this.#imprints.size === 0) return snapshot;
    const changed = new Set<unknown>();
    for (const [data, old] of this.#imprints) {
      const now = imprintOf(data as object);
      if (now.length !== old.length || now.some((value, at) => !Object.is(value, old[at]))) changed.add(data);
    }
    for (const [layer, cells] of this.#data)
      for (const [cell, data] of cells)
        snapshot!.data.get(layer)!.set(cell, changed.has(data) ? FORMER : data);
    return snapshot;
  }

  hear(mutation: Mutation): void {
    const tileset = tilesetOf(mutation.thing);
    if (tileset && this.#skips(tileset)) return;
    if (this.map.isBeingRepaired && isDeriving()) {
      if (mutation.type === "tilesets") this.derivedTilesets.add(mutation.after.at(-1)!.tileset);
      return this.#snapshot?.overlook(mutation);
    }
    // A snapshot that exists must hear of a repair too, which may renumber the cells.
    if (this.map.isBeingRepaired) return this.#snapshot?.hear(mutation);
    // That is how a game reports a change within the data, which an imprint may not show.
    if (
      mutation.type === "cell-data" &&
      mutation.before === mutation.after &&
      this.#imprints.has(mutation.after)
    )
      this.#imprints.set(mutation.after, []);
    (this.#snapshot ??= this.#start()).hear(mutation);
    this.onEdit?.();
  }

  /** Goes on hearing of the map, but not of its tilesets, which would otherwise keep the map in memory. */
  loosen(): void {
    for (const { tileset } of this.map.tilesets) tileset.observers.delete(this);
  }

  stop(): void {
    this.loosen();
    this.map.observers?.delete(this);
    if (this.map.observers?.size === 0) this.map.observers = undefined;
  }

  #keep(data: unknown): unknown {
    if (isJson(data)) return structuredClone(data);
    if (Object(data) === data && !this.#imprints.has(data))
      this.#imprints.set(data, imprintOf(data as object));
    return data;
  }

  #start(): Snapshot {
    const snapshot = new Snapshot(this.map);
    for (const [layer, cells] of this.#data) snapshot.data.set(layer, new Map(cells));
    return snapshot;
  }
}
