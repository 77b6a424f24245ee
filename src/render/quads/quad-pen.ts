import { parseColor } from "../../core/color.ts";
import type { Point } from "../../core/geometry.ts";
import type { TileSource } from "../../core/tileset.ts";
import { type Affine, identity } from "../../grid/affine.ts";
import type { OverlayPen, PixelBox } from "../overlay.ts";
import type { Context2D } from "../surface.ts";
import type { QuadDevice } from "./quad-device.ts";
import type { GpuSheet } from "./sheets.ts";

/** Counters make new labels all the time. */
const MAX_PICTURES = 512;

/** Adds lines, fills and pictures to a device's batch, which must have begun. */
export class QuadPen implements OverlayPen {
  readonly #device: QuadDevice;
  readonly #pictures = new Map<string, GpuSheet>();

  constructor(device: QuadDevice) {
    this.#device = device;
  }

  line(points: readonly Point[], color: string, width: number, opacity = 1): void {
    this.#setColor(color, opacity);
    for (let index = 1; index < points.length; index++) {
      const from = points[index - 1]!;
      const to = points[index]!;
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      if (length === 0) continue;
      const dx = ((to.x - from.x) / length) * (width / 2);
      const dy = ((to.y - from.y) / length) * (width / 2);
      this.#device.batch.quads.addShape([
        { x: from.x - dx + dy, y: from.y - dy - dx },
        { x: to.x + dx + dy, y: to.y + dy - dx },
        { x: from.x - dx - dy, y: from.y - dy + dx },
        { x: to.x + dx - dy, y: to.y + dy + dx },
      ]);
    }
  }

  polygon(points: readonly Point[], color: string): void {
    this.#setColor(color, 1);
    for (let index = 1; index + 1 < points.length; index += 2) {
      const middle = points[index + 1]!;
      this.#device.batch.quads.addShape([points[index]!, points[0]!, middle, points[index + 2] ?? middle]);
    }
  }

  boxes(boxes: readonly PixelBox[], color: string): void {
    this.#setColor(color, 1);
    for (const box of boxes) this.#device.batch.quads.addShape(box);
  }

  image(source: TileSource, transform: Affine, opacity: number): void {
    const { batch } = this.#device;
    batch.quads.setColor(opacity);
    batch.add(source, transform);
  }

  picture(key: string, x: number, y: number, make: () => Context2D): void {
    const { batch, cache, sheets } = this.#device;
    let sheet = this.#pictures.get(key);
    if (!sheet?.alive) {
      if (this.#pictures.size >= MAX_PICTURES) this.#forgetOld();
      this.#pictures.set(key, (sheet = sheets.fromCanvas(make().canvas)));
    }
    sheet.usedAt = cache.now;
    batch.quads.setColor(1);
    batch.quads.addRect(
      sheet,
      { x: 0, y: 0, width: sheet.width, height: sheet.height },
      { ...identity(), e: x, f: y },
    );
  }

  #forgetOld(): void {
    const { cache } = this.#device;
    for (const [key, sheet] of this.#pictures) {
      if (sheet.usedAt >= cache.now - 1) continue;
      cache.drop(sheet);
      this.#pictures.delete(key);
    }
  }

  #setColor(color: string, opacity: number): void {
    this.#device.batch.quads.setColor(opacity, { tint: parseColor(color), flash: undefined, key: color });
  }
}
