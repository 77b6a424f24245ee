import type { TileSource } from "../../core/tileset.ts";
import type { Cache, Cached } from "../cache.ts";
import type { Tint } from "../scene.ts";
import { type CreateSurface, drawablePixels } from "../surface.ts";

/** A picture on a canvas of its own. */
export interface Cutout extends Cached {
  readonly canvas: HTMLCanvasElement;
  /** The picture as a pattern that does not repeat, once one has been needed. */
  pattern?: CanvasPattern;
}

/** What a canvas costs besides its pixels. */
export const SURFACE_OVERHEAD = 2048;

/** Tiles cut out of their sheets and tinted. Scaling one of these can't pull in a neighbour's pixels. */
export class Cutouts {
  readonly #createSurface: CreateSurface;
  readonly #cache: Cache;
  readonly #bySource = new WeakMap<TileSource, Map<number, Cutout>>();

  constructor(createSurface: CreateSurface, cache: Cache) {
    this.#createSurface = createSurface;
    this.#cache = cache;
  }

  get(source: TileSource, tint: Tint | undefined): Cutout {
    let byTint = this.#bySource.get(source);
    if (!byTint) this.#bySource.set(source, (byTint = new Map()));
    const rgb = tint
      ? (Math.round(tint[0] * 255) << 16) | (Math.round(tint[1] * 255) << 8) | Math.round(tint[2] * 255)
      : -1;
    let cutout = byTint.get(rgb);
    if (!cutout) {
      const bytes = source.width * source.height * 4 + SURFACE_OVERHEAD;
      cutout = { canvas: this.#cut(source, rgb), bytes, usedAt: 0, dispose: () => byTint.delete(rgb) };
      if (this.#cache.makeRoom(bytes)) {
        this.#cache.keep(cutout);
        byTint.set(rgb, cutout);
      }
    }
    cutout.usedAt = this.#cache.now;
    return cutout;
  }

  #cut({ image, x, y, width, height }: TileSource, rgb: number): HTMLCanvasElement {
    const context = this.#createSurface(width, height);
    const pixels = drawablePixels(image, this.#createSurface);
    context.imageSmoothingEnabled = false;
    context.drawImage(pixels, x, y, width, height, 0, 0, width, height);
    if (rgb >= 0) {
      // Tiled's own steps, which lighten half-transparent pixels a little.
      context.globalCompositeOperation = "multiply";
      context.fillStyle = `#${rgb.toString(16).padStart(6, "0")}`;
      context.fillRect(0, 0, width, height);
      context.globalCompositeOperation = "destination-in";
      context.drawImage(pixels, x, y, width, height, 0, 0, width, height);
    }
    return context.canvas;
  }
}
