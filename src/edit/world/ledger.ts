// The ledger keeps a `Journal` for each map, which takes a `Snapshot` at the first edit. A generated world turns that
// into a patch when the piece leaves.

import { messageOf, quote, TilewrightError } from "../../core/errors.ts";
import { TileMap } from "../../core/tile-map.ts";
import type { Tileset } from "../../core/tileset.ts";
import type { EditStore } from "../../world/edit-store.ts";
import { ValueWriter } from "../patch/write-value.ts";
import { Journal } from "./journal.ts";

/** Applies a stored patch, and gives what did not fit. */
export type Replay = (journal: Journal, text: string) => readonly { message: string }[];

/** The edits to some maps or tilesets, by key. */
export class Account {
  /** For those in memory. */
  readonly journals: Map<string, Journal> = new Map();
  /** For the others, the JSON of a patch. Text is smaller than its objects, and nobody can change it. */
  readonly stored: Map<string, string> = new Map();
  /** The stored patches whose conflicts have been reported, so that each visit does not repeat them. */
  readonly reported: Map<string, string> = new Map();
}

/** The record of a world's edits. It needs no code for patches until edits are saved or restored. */
export class Ledger implements EditStore {
  readonly maps: Account = new Account();
  /** The shared tilesets. Each has a map that holds nothing else, since a patch is of a map. */
  readonly tilesets: Account = new Account();
  readonly warn: (warning: TilewrightError) => void;
  /** Whoever stores a patch sets this. */
  replay: Replay | undefined;
  /** The columns and rows of every map, in a generated world. */
  pieceSize: readonly [width: number, height: number] | undefined;
  isDestroyed = false;
  readonly #shares: (tileset: Tileset) => boolean;
  readonly #base: string | undefined;
  /** An unedited tileset is held only by the maps that use it. */
  readonly #known = new WeakMap<Tileset, Journal>();
  /** By key, the latest tileset to have it. */
  readonly #holders = new Map<string, WeakRef<Journal>>();

  /** `base` is the location of the world's file. */
  constructor(shares: (tileset: Tileset) => boolean, warn: Ledger["warn"], base?: string) {
    this.#shares = shares;
    this.warn = warn;
    this.#base = base;
  }

  open(key: string, map: TileMap): boolean {
    for (const { tileset } of map.tilesets) if (this.#shares(tileset)) this.openTileset(tileset);
    const journal = new Journal(map, this.#shares);
    this.maps.journals.set(key, journal);
    return this.#replay(this.maps, key, journal);
  }

  /** Starts the record of a shared tileset, unless it has one. Its key is its file's path from the world's, or its name. */
  openTileset(tileset: Tileset, key: string = this.#keyOf(tileset)): void {
    if (this.#known.has(tileset)) return;
    const journal = new Journal(new TileMap({ tileWidth: 1, tilesets: [tileset] }), () => false);
    journal.onEdit = () => this.tilesets.journals.set(key, journal);
    this.#known.set(tileset, journal);
    this.#holders.set(key, new WeakRef(journal));
    this.#replay(this.tilesets, key, journal);
  }

  /** Makes the stored edits of the tilesets that are in memory. */
  replayTilesets(): void {
    for (const [key, holder] of this.#holders) {
      const journal = holder.deref();
      if (!journal) continue;
      const text = this.tilesets.stored.get(key);
      // The world may have let go of it, and then reads another that needs the edits too.
      if (this.#replay(this.tilesets, key, journal) && !this.tilesets.journals.has(key))
        this.tilesets.stored.set(key, text!);
    }
  }

  shelve(key: string, edited: boolean, editedAside: boolean): boolean {
    if (edited || editedAside) return false;
    this.maps.journals.get(key)?.stop();
    this.maps.journals.delete(key);
    return true;
  }

  discard(key: string): void {
    const { journals, stored } = this.maps;
    journals.get(key)?.stop();
    journals.delete(key);
    stored.delete(key);
  }

  discardAllBut(keys: readonly string[]): void {
    const { journals, stored } = this.maps;
    for (const key of [...journals.keys(), ...stored.keys()]) if (!keys.includes(key)) this.discard(key);
  }

  /** Brings `maps` up to date. */
  settle(): void {}

  destroy(): void {
    for (const holder of this.#holders.values()) holder.deref()?.stop();
    this.tilesets.journals.clear();
    this.isDestroyed = true;
  }

  #keyOf({ location, name }: Tileset): string {
    const path = location && new ValueWriter(this.#base).value("tileset", "location", location);
    return typeof path === "string" ? path : name;
  }

  /** Edits that can't be made at all stay stored, until newer ones take their place. */
  #replay({ stored, reported }: Account, key: string, journal: Journal): boolean {
    const text = stored.get(key);
    if (text === undefined) return false;
    let conflicts: ReturnType<Replay>;
    try {
      conflicts = this.replay!(journal, text);
    } catch (cause) {
      const code = cause instanceof TilewrightError ? cause.code : "invalid";
      const reason = `The edits to ${quote(key)} are left out: ${messageOf(cause)}`;
      this.warn(new TilewrightError(code, reason, {}, { cause }));
      return false;
    }
    stored.delete(key);
    if (conflicts.length === 0 || reported.get(key) === text) return true;
    reported.set(key, text);
    for (const { message } of conflicts)
      this.warn(new TilewrightError("conflict", `An edit to ${quote(key)} no longer fits: ${message}`));
    return true;
  }
}
