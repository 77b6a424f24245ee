import type { Rgba } from "../../core/color.ts";
import type { TileSource } from "../../core/tileset.ts";
import type { Cache, Cached } from "../cache.ts";
import { type CreateSurface, drawablePixels } from "../surface.ts";

/** A picture with nothing round it. */
export interface Cutout extends Cached {
  readonly canvas: CanvasImageSource;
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

  get(source: TileSource, tint: Rgba | undefined): Cutout {
    let byTint = this.#bySource.get(source);
    if (!byTint) this.#bySource.set(source, (byTint = new Map()));
    const key = tint ? tint.reduce((packed, channel) => packed * 256 + Math.round(channel * 255), 0) : -1;
    let cutout = byTint.get(key);
    if (!cutout) {
      const { image, width, height } = source;
      const isWhole = !tint && width === image.width && height === image.height;
      const canvas = isWhole ? drawablePixels(image, this.#createSurface) : this.#cut(source, tint);
      const bytes = (isWhole ? 0 : width * height * 4) + SURFACE_OVERHEAD;
      byTint.set(key, (cutout = { canvas, bytes, usedAt: 0, dispose: () => byTint.delete(key) }));
      this.#cache.keep(cutout);
    }
    cutout.usedAt = this.#cache.now;
    return cutout;
  }

  #cut({ image, x, y, width, height }: TileSource, tint: Rgba | undefined): HTMLCanvasElement {
    const context = this.#createSurface(width, height);
    const pixels = drawablePixels(image, this.#createSurface);
    context.imageSmoothingEnabled = false;
    context.drawImage(pixels, x, y, width, height, 0, 0, width, height);
    if (tint) {
      // Tiled's own steps, which lighten half-transparent pixels a little.
      context.globalCompositeOperation = "multiply";
      context.fillStyle = `rgb(${tint
        .slice(0, 3)
        .map((channel) => Math.round(channel * 255))
        .join()})`;
      context.fillRect(0, 0, width, height);
      context.globalCompositeOperation = "destination-in";
      context.globalAlpha = tint[3];
      context.drawImage(pixels, x, y, width, height, 0, 0, width, height);
    }
    return context.canvas;
  }
}
