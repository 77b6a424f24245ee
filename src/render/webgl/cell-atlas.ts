import { nextFreeGid } from "../../core/tileset-list.ts";
import { identity, multiply, translate } from "../../grid/affine.ts";
import type { Cached } from "../cache.ts";
import { type ArtTable, type CellArt, poseIndexAt } from "../tile-art.ts";
import type { Device } from "./device.ts";
import { UNIT } from "./program.ts";
import { createTexture } from "./texture.ts";

interface AtlasSlot {
  readonly art: CellArt;
  /** Its column in the low byte, and its row in the high one. */
  readonly id: number;
  /** The pose that is painted in it, or -1. */
  painted: number;
}

/** In `CellAtlas.known`, a gid that has not been met yet. */
export const UNMET = 0xffff;
const IDENTITY = identity();

/**
 * A texture with a cell-sized slot for each gid that has come into view, painted as that gid shows now: from its
 * own tileset, flipped, and at its current frame. An animation repaints one slot, however many cells show it.
 */
export class CellAtlas implements Cached {
  bytes = 0;
  usedAt = 0;
  texture: WebGLTexture | null = null;
  /** Slots along each side of the texture. */
  side = 0;
  /** Whether a gid found no slot left. Its map is drawn with meshes from then on. */
  overflowed = false;
  alive = true;
  /** Slots by gid, for the map's small and unflipped gids, or `UNMET`. It is here for the loop that fills pages to read directly. */
  readonly known: Uint16Array;
  readonly #knownWide = new Map<number, number>();
  readonly #device: Device;
  readonly #art: ArtTable;
  readonly #maxSide: number;
  readonly #slots: AtlasSlot[] = [];
  readonly #animated: AtlasSlot[] = [];
  #waiting: AtlasSlot[] = [];

  constructor(device: Device, art: ArtTable) {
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

  /** Paints the slots that are new, and those whose animation has moved on. */
  paint({ time }: { readonly time: number }): void {
    if (this.#slots.length >= this.side ** 2) this.#grow();
    for (const slot of this.#animated) {
      if (slot.painted >= 0 && slot.painted !== poseIndexAt(slot.art, time)) this.#waiting.push(slot);
    }
    if (this.#waiting.length > 0) this.#paintWaiting(time);
  }

  #paintWaiting(time: number): void {
    const { tileWidth, tileHeight } = this.#art.map;
    const { target, batch, sheets } = this.#device;
    target.intoTexture(this.texture!, this.side * tileWidth, this.side * tileHeight, () => {
      const matrix = identity();
      const anchor = ({ id }: AtlasSlot): typeof matrix =>
        translate(IDENTITY, (id & 255) * tileWidth, ((id >> 8) + 1) * tileHeight, matrix);
      batch.begin(1, undefined, false);
      // The last frame may show where the next has nothing.
      batch.quads.setColor(0);
      for (const slot of this.#waiting) {
        const cell = multiply(
          anchor(slot),
          { a: tileWidth, b: 0, c: 0, d: tileHeight, e: 0, f: -tileHeight },
          matrix,
        );
        if (slot.painted >= 0) batch.quads.addRect(sheets.white(), { x: 0, y: 0, width: 1, height: 1 }, cell);
      }
      batch.quads.setColor(1);
      for (const slot of this.#waiting) {
        slot.painted = poseIndexAt(slot.art, time);
        const pose = slot.art.poses[slot.painted];
        if (pose) batch.add(pose.source, multiply(anchor(slot), pose.transform, matrix));
      }
      batch.flush();
    });
    this.#waiting = [];
  }

  dispose(): void {
    this.alive = false;
    this.#device.gl.deleteTexture(this.texture);
  }

  /** Slots fill square rings from the top left, so that they keep their ids when the texture grows. */
  #allot(art: CellArt | null): number {
    if (!art) return 0;
    const index = this.#slots.length + 1;
    const ring = Math.floor(Math.sqrt(index));
    if (ring >= this.#maxSide) {
      this.overflowed = true;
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
    const { gl, cache } = this.#device;
    gl.deleteTexture(this.texture);
    this.side = Math.min(this.#maxSide, Math.ceil(Math.sqrt(this.#slots.length + 1) * 1.25) + 1);
    const width = this.side * this.#art.map.tileWidth;
    const height = this.side * this.#art.map.tileHeight;
    gl.activeTexture(gl.TEXTURE0 + UNIT.art);
    this.texture = createTexture(gl, width, height);
    for (const slot of this.#slots) slot.painted = -1;
    this.#waiting = [...this.#slots];
    this.bytes = width * height * 4 + this.known.byteLength;
    cache.keep(this);
  }
}
