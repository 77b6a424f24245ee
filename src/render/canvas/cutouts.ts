import { MAX_CANVAS_PIXELS } from "../../core/limits.ts";
import type { Rgba } from "../../core/color.ts";
import type { Rect } from "../../core/geometry.ts";
import type { MapImage } from "../../core/image.ts";
import type { TileSource } from "../../core/tileset.ts";
import type { Cache, Cached } from "../cache.ts";
import type { Coloring } from "../coloring.ts";
import { type Context2D, copyPixels, type CreateSurface } from "../surface.ts";

/** A picture with nothing round it. */
export interface Cutout extends Cached {
  bytes: number;
  readonly canvas: CanvasImageSource;
  /** What `patternOf` gives, once that has been needed. */
  pattern?: CanvasPattern;
}

/** What a canvas costs besides its pixels. */
export const SURFACE_OVERHEAD = 2048;

/** How many fleeting colourings of one picture are kept. A new one is painted over the oldest. */
const MAX_FLEETING = 16;

const keyed = new WeakMap<MapImage, CanvasImageSource>();

/** The clear pixels round a pattern. Firefox smears the edges of one that does not repeat, where others leave them clear. */
export const PATTERN_BORDER = 1;

/** Whether a picture is too large for a pattern. */
export function isTooLargeToFill({ width, height }: TileSource): boolean {
  return (width + 2 * PATTERN_BORDER) * (height + 2 * PATTERN_BORDER) > MAX_CANVAS_PIXELS;
}

/** Whether a picture is too large for a cutout, and needs one: it is not all of an image just as that was decoded. */
export function isOversized(source: TileSource, coloring: Coloring | undefined): boolean {
  return isTooLargeToFill(source) && (!!source.image.transparentColor || !isWhole(source, coloring));
}

function isWhole({ image, width, height }: TileSource, coloring: Coloring | undefined): boolean {
  return !coloring && width === image.width && height === image.height;
}

/** Tiles cut out of their sheets and recoloured. Scaling one of these can't pull in a neighbour's pixels. */
export class Cutouts {
  readonly #createSurface: CreateSurface;
  readonly #cache: Cache;
  readonly #bySource = new WeakMap<TileSource, Map<string, Cutout>>();
  readonly #fleeting = new WeakMap<TileSource, Map<string, Cutout>>();

  constructor(createSurface: CreateSurface, cache: Cache) {
    this.#createSurface = createSurface;
    this.#cache = cache;
  }

  /** All of an image, with its colour key made transparent. Undefined if that would take too large a canvas. */
  pixelsOf(image: MapImage): CanvasImageSource | undefined {
    if (!image.transparentColor) return image.pixels as CanvasImageSource;
    const { width, height } = image;
    if (width * height <= MAX_CANVAS_PIXELS && !keyed.has(image))
      keyed.set(image, copyPixels({ image, x: 0, y: 0, width, height }, this.#createSurface).canvas);
    return keyed.get(image);
  }

  /** The cutout of a picture that is not oversized. */
  get(source: TileSource, coloring: Coloring | undefined): Cutout {
    const bySource = coloring?.fleeting ? this.#fleeting : this.#bySource;
    let byColoring = bySource.get(source);
    if (!byColoring) bySource.set(source, (byColoring = new Map()));
    const key = coloring?.key ?? "";
    let cutout = byColoring.get(key);
    if (!cutout) {
      const { image, width, height } = source;
      const whole = isWhole(source, coloring) ? this.pixelsOf(image) : undefined;
      const [oldest] = coloring?.fleeting && byColoring.size >= MAX_FLEETING ? byColoring.values() : [];
      if (oldest) this.#cache.drop(oldest);
      const canvas = whole ?? this.#cut(source, coloring, oldest?.canvas as HTMLCanvasElement | undefined);
      const bytes = (whole ? 0 : width * height * 4) + SURFACE_OVERHEAD;
      byColoring.set(key, (cutout = { canvas, bytes, usedAt: 0, dispose: () => byColoring.delete(key) }));
      this.#cache.keep(cutout);
    }
    cutout.usedAt = this.#cache.now;
    return cutout;
  }

  /** A picture within its `PATTERN_BORDER`, as a pattern that does not repeat. */
  patternOf(source: TileSource, coloring: Coloring | undefined): CanvasPattern {
    const cutout = this.get(source, coloring);
    if (!cutout.pattern) {
      const { width, height } = source;
      const context = this.#createSurface(width + 2 * PATTERN_BORDER, height + 2 * PATTERN_BORDER);
      context.drawImage(cutout.canvas, PATTERN_BORDER, PATTERN_BORDER, width, height);
      cutout.pattern = context.createPattern(context.canvas, "no-repeat")!;
      cutout.bytes += width * height * 4 + SURFACE_OVERHEAD;
      this.#cache.keep(cutout);
    }
    return cutout.pattern;
  }

  #cut(source: TileSource, coloring: Coloring | undefined, reused?: HTMLCanvasElement): HTMLCanvasElement {
    const context = reused?.getContext("2d") ?? this.#createSurface(source.width, source.height);
    if (reused) {
      context.globalAlpha = 1;
      context.globalCompositeOperation = "source-over";
      context.clearRect(0, 0, source.width, source.height);
    }
    const pixels = this.pixelsOf(source.image);
    if (pixels) return copyColored(context, pixels, source, coloring);
    const { canvas } = copyPixels(source, this.#createSurface);
    return copyColored(context, canvas, { ...source, x: 0, y: 0 }, coloring);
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
