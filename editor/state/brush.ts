import { batch, signal } from "@preact/signals";
import type { Layer, TileMap, Tileset } from "tilewright";
import { Stamp } from "tilewright/edit";
import { isPlain, type SavedStamp } from "../stamps/saved-stamp.ts";
import type { FlipOrTurn } from "./float.ts";

/** A terrain by its place in its tileset, since editing a Wang set replaces it. Colour 0 erases. */
export interface TerrainChoice {
  readonly tileset: Tileset;
  readonly set: number;
  readonly color: number;
}

/** What the tools paint with in one map, and what is picked in its palette. */
export class Brush {
  readonly stamp = signal<Stamp>();
  /** Marks that have been pasted, which the collision brush paints in place of one cell. */
  readonly marks = signal<Stamp>();
  /** The saved stamp that is in hand. */
  readonly saved = signal<SavedStamp>();
  /** The flips and turns that it has been given, if it has several layers or objects. */
  readonly savedMoves = signal<readonly FlipOrTurn[]>([]);
  readonly tileset = signal<Tileset>();
  /** The local ids that are picked in that tileset. */
  readonly tiles = signal<readonly number[]>([]);
  readonly terrain = signal<TerrainChoice>();
  readonly #map: TileMap;

  constructor(map: TileMap) {
    this.#map = map;
    this.follow();
  }

  /** Picks rows of a tileset's local ids, among which -1 is a gap. */
  pick(tileset: Tileset, rows: readonly (readonly number[])[]): void {
    const map = this.#map;
    batch(() => {
      this.paste(undefined);
      this.tileset.value = tileset;
      this.tiles.value = rows.flat().filter((id) => id >= 0);
      const gids = rows.map((row) => row.map((id) => (id < 0 ? 0 : map.gid(id, tileset))));
      this.stamp.value = this.tiles.peek().length > 0 ? Stamp.fromRows(map, gids) : undefined;
    });
  }

  /** Shows a tileset, with its first tile picked. */
  show(tileset: Tileset): void {
    const first = tileset.image ? 0 : ([...tileset.tiles.keys()][0] ?? 0);
    this.pick(tileset, [[tileset.has(first) ? first : -1]]);
  }

  /** Shows the tileset that a layer uses, as far as a look at its top left tells. */
  suit(layer: Layer | undefined): void {
    const used = layer?.type === "tile" && !layer.marks && layer.usedRegion();
    const gid = used && layer.read({ ...used, width: 256, height: 256 }).find(Boolean);
    const tileset = gid && this.#map.resolve(gid)?.tileset;
    if (tileset) this.show(tileset);
  }

  /** Paints with tiles that were taken from the map, and shows a single one in the palette. */
  take(stamp: Stamp): void {
    const tile = stamp.width * stamp.height === 1 ? this.#map.resolve(stamp.get(0, 0)) : undefined;
    batch(() => {
      this.paste(stamp);
      this.tiles.value = tile ? [tile.id] : [];
      if (tile) this.tileset.value = tile.tileset;
    });
  }

  /** Paints with tiles that may be from anywhere, and so are not shown in the palette. */
  paste(stamp: Stamp | undefined): void {
    batch(() => {
      this.stamp.value = stamp;
      this.tiles.value = [];
      // A saved stamp of one layer's tiles is the brush, and so goes with it.
      if (this.saved.peek() && isPlain(this.saved.peek()!)) this.saved.value = undefined;
    });
  }

  /** Lets go of what the map no longer has. */
  follow(): void {
    const all = this.#map.tilesets.map(({ tileset }) => tileset);
    const [tileset, terrain] = [this.tileset.peek(), this.terrain.peek()];
    if (!all.includes(tileset!)) {
      this.tileset.value = this.stamp.value = undefined;
      if (all[0]) this.show(all[0]);
    } else if (this.tiles.peek().some((id) => !tileset!.has(id))) this.show(tileset!);
    if (
      terrain &&
      all.includes(terrain.tileset) &&
      terrain.color <= (terrain.tileset.wangSets[terrain.set]?.colors.length ?? -1)
    )
      return;
    const first = all.find(({ wangSets }) => wangSets[0]?.colors.length);
    this.terrain.value = first && { tileset: first, set: 0, color: 1 };
  }
}
