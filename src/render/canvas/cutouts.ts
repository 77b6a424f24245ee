import type { Rgba } from "../../core/color.ts";
import type { Rect } from "../../core/geometry.ts";
import type { TileSource } from "../../core/tileset.ts";
import type { Cache, Cached } from "../cache.ts";
import type { Coloring } from "../coloring.ts";
import { type Context2D, type CreateSurface, drawablePixels } from "../surface.ts";

/** A picture with nothing round it. */
export interface Cutout extends Cached {
  readonly canvas: CanvasImageSource;
  /** The picture as a pattern that does not repeat, once one has been needed. */
  pattern?: CanvasPattern;
}

/** What a canvas costs besides its pixels. */
export const SURFACE_OVERHEAD = 2048;

/** Tiles cut out of their sheets and recoloured. Scaling one of these can't pull in a neighbour's pixels. */
export class Cutouts {
  readonly #createSurface: CreateSurface;
  readonly #cache: Cache;
  readonly #bySource = new WeakMap<TileSource, Map<string, Cutout>>();

  constructor(createSurface: CreateSurface, cache: Cache) {
    this.#createSurface = createSurface;
    this.#cache = cache;
  }

  get(source: TileSource, coloring: Coloring | undefined): Cutout {
    let byColoring = this.#bySource.get(source);
    if (!byColoring) this.#bySource.set(source, (byColoring = new Map()));
    const key = coloring?.key ?? "";
    let cutout = byColoring.get(key);
    if (!cutout) {
      const { image, width, height } = source;
      const isWhole = !coloring && width === image.width && height === image.height;
      const canvas = isWhole ? drawablePixels(image, this.#createSurface) : this.#cut(source, coloring);
      const bytes = (isWhole ? 0 : width * height * 4) + SURFACE_OVERHEAD;
      byColoring.set(key, (cutout = { canvas, bytes, usedAt: 0, dispose: () => byColoring.delete(key) }));
      this.#cache.keep(cutout);
    }
    cutout.usedAt = this.#cache.now;
    return cutout;
  }

  #cut(source: TileSource, coloring: Coloring | undefined): HTMLCanvasElement {
    const context = this.#createSurface(source.width, source.height);
    return copyColored(context, drawablePixels(source.image, this.#createSurface), source, coloring);
  }
}

/** Copies a rectangle of some pixels to the corner of a blank canvas, recoloured, and returns that canvas. */
export function copyColored(
  context: Context2D,
  pixels: CanvasImageSource,
  { x, y, width, height }: Rect,
  coloring: Coloring | undefined,
): HTMLCanvasElement {
  context.imageSmoothingEnabled = false;
  context.drawImage(pixels, x, y, width, height, 0, 0, width, height);
  const { tint, flash } = coloring ?? {};
  if (tint) {
    // Tiled's own steps, which lighten half-transparent pixels a little.
    context.globalCompositeOperation = "multiply";
    context.fillStyle = opaque(tint);
    context.fillRect(0, 0, width, height);
    context.globalCompositeOperation = "destination-in";
    context.globalAlpha = tint[3];
    context.drawImage(pixels, x, y, width, height, 0, 0, width, height);
  }
  if (flash) {
    context.globalCompositeOperation = "source-atop";
    context.globalAlpha = flash[3];
    context.fillStyle = opaque(flash);
    context.fillRect(0, 0, width, height);
  }
  return context.canvas;
}

function opaque([red, green, blue]: Rgba): string {
  return `rgb(${Math.round(red * 255)},${Math.round(green * 255)},${Math.round(blue * 255)})`;
}
