import type { Rect } from "../../core/geometry.ts";
import { identity } from "../../grid/affine.ts";
import { plainStyle, type QuadBuffer } from "./gpu.ts";
import type { QuadDevice } from "./quad-device.ts";
import type { QuadList, QuadSpan } from "./quad-list.ts";
import type { GpuSheet } from "./sheets.ts";

const MAX_SIDE = 1024;

/** A pane whose tiles overlap, drawn once into a texture, so that a frame touches each of its pixels just once. */
export class FlatPane {
  readonly buffer: QuadBuffer;
  readonly spans: readonly QuadSpan[];
  readonly #device: QuadDevice;
  readonly #sheet: GpuSheet;

  private constructor(device: QuadDevice, sheet: GpuSheet, quads: QuadList) {
    const whole = { x: 0, y: 0, width: sheet.width, height: sheet.height };
    this.#device = device;
    this.#sheet = sheet;
    quads.clear();
    quads.shift = 0;
    quads.setColor(1);
    quads.addBox(sheet, whole, identity(), whole, false);
    this.spans = [...quads.spans];
    (this.buffer = device.drawer.createBuffer()).upload(quads);
  }

  /** Flattens a mesh, with `quads` to work in, unless the back end can't or the cache has no room. */
  static of(
    device: QuadDevice,
    mesh: { rect: Rect; buffer: QuadBuffer | undefined; spans: readonly QuadSpan[]; needs: number },
    quads: QuadList,
  ): FlatPane | undefined {
    const { target, drawer, sheets, cache } = device;
    const { width, height } = mesh.rect;
    const fits = Math.max(width, height) <= Math.min(MAX_SIDE, sheets.sliceSide);
    if (!target.intoSheet || !fits || !cache.makeRoom(width * height * 4)) return undefined;
    const sheet = sheets.create(width, height);
    target.intoSheet(sheet, () => {
      target.setBlend("normal", false);
      drawer.prepare(plainStyle(), mesh.needs, identity());
      drawer.draw(mesh.buffer!, mesh.spans, 0, 0);
    });
    return new FlatPane(device, sheet, quads);
  }

  /** Marks it as in use, and says whether the cache still holds it. */
  keep(): boolean {
    this.#sheet.usedAt = this.#device.cache.now;
    return this.#sheet.alive;
  }

  delete(): void {
    this.buffer.delete();
    this.#device.cache.drop(this.#sheet);
  }
}
