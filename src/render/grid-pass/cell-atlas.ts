import { nextFreeGid } from "../../core/tileset-list.ts";
import type { GpuSheet } from "../quads/sheets.ts";
import { type ArtTable, type CellArt, poseIndexAt } from "../tile-art.ts";
import type { GridDevice } from "./grid-device.ts";

interface AtlasSlot {
  readonly art: CellArt;
  /** Its column in the low byte, and its row in the high one. */
  readonly id: number;
  /** The pose that is painted in it, or -1. */
  painted: number;
}

/** In `CellAtlas.known`, a gid that has not been met yet. */
export const UNMET = 0xffff;

/**
 * A texture with a cell-sized slot for each gid that has come into view, painted as that gid shows now: from its
 * own tileset, flipped, and at its current frame. An animation repaints one slot, however many cells show it.
 */
export class CellAtlas {
  /** Whether a gid found no slot left. Its map is drawn with meshes from then on. */
  overflowed = false;
  /** Goes up whenever an animated slot is painted. */
  turns = 0;
  /** Slots by gid, for the map's small and unflipped gids, or `UNMET`. It is here for the loop that fills pages to read directly. */
  readonly known: Uint16Array;
  readonly #knownWide = new Map<number, number>();
  readonly #device: GridDevice;
  readonly #art: ArtTable;
  readonly #maxSide: number;
  readonly #slots: AtlasSlot[] = [];
  readonly #animated: AtlasSlot[] = [];
  #waiting: AtlasSlot[] = [];
  #sheet: GpuSheet | undefined;
  /** Slots along each side of the sheet. */
  #side = 0;

  constructor(device: GridDevice, art: ArtTable) {
    this.#device = device;
    this.#art = art;
    this.known = new Uint16Array(Math.min(0x10000, nextFreeGid(art.map.tilesets))).fill(UNMET, 1);
    this.#maxSide = Math.min(
      255,
      Math.floor(device.sheets.sliceSide / Math.max(art.map.tileWidth, art.map.tileHeight)),
    );
    this.overflowed = this.#maxSide < 2;
  }

  /** The slot of a gid; 0 if it draws nothing. */
  slotOf(gid: number): number {
    const known = gid < this.known.length ? this.known[gid]! : (this.#knownWide.get(gid | 0) ?? UNMET);
    if (known !== UNMET) return known;
    const id = this.#allot(this.#art.inCell(gid));
    if (gid < this.known.length) this.known[gid] = id;
    else this.#knownWide.set(gid | 0, id);
    return id;
  }

  /** Paints the slots that are new, and those whose animation has moved on. Returns the sheet that holds them. */
  paint({ time }: { readonly time: number }): GpuSheet {
    if (this.#slots.length >= this.#side ** 2 || !this.#sheet?.alive) this.#grow();
    for (const slot of this.#animated) {
      if (slot.painted >= 0 && slot.painted !== poseIndexAt(slot.art, time)) this.#waiting.push(slot);
    }
    this.#sheet!.usedAt = this.#device.cache.now;
    if (this.#waiting.length > 0) this.#paintWaiting(time);
    return this.#sheet!;
  }

  #paintWaiting(time: number): void {
    const { tileWidth: width, tileHeight: height } = this.#art.map;
    const pictures = this.#waiting.map((slot) => {
      const { art, id } = slot;
      const stale = slot.painted >= 0;
      if (art.animation) this.turns++;
      slot.painted = poseIndexAt(art, time);
      return {
        x: (id & 255) * width,
        y: (id >> 8) * height,
        width,
        height,
        stale,
        pose: art.poses[slot.painted],
      };
    });
    this.#device.grids.paintSlots(this.#sheet!, pictures);
    this.#waiting = [];
  }

  /** Slots fill square rings from the top left, so that they keep their ids when the texture grows. */
  #allot(art: CellArt | null): number {
    if (!art) return 0;
    const index = this.#slots.length + 1;
    const ring = Math.floor(Math.sqrt(index));
    if (ring >= this.#maxSide) {
      this.overflowed = true;
      this.#dropSheet();
      return 0;
    }
    const step = index - ring * ring;
    const slot = {
      art,
      id: step <= ring ? (ring << 8) | step : ((step - ring - 1) << 8) | ring,
      painted: -1,
    };
    this.#slots.push(slot);
    this.#waiting.push(slot);
    if (art.animation) this.#animated.push(slot);
    return slot.id;
  }

  #grow(): void {
    const { tileWidth, tileHeight } = this.#art.map;
    this.#dropSheet();
    this.#side = Math.min(this.#maxSide, Math.ceil(Math.sqrt(this.#slots.length + 1) * 1.25) + 1);
    this.#sheet = this.#device.sheets.create(this.#side * tileWidth, this.#side * tileHeight);
    for (const slot of this.#slots) slot.painted = -1;
    this.#waiting = [...this.#slots];
  }

  #dropSheet(): void {
    if (this.#sheet) this.#device.cache.drop(this.#sheet);
  }
}
