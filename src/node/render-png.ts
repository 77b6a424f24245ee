import { parseColor } from "../core/color.ts";
import { badArgument, quote, TilewrightError } from "../core/errors.ts";
import { DEFAULT_LIMITS, type Limits, overLimit } from "../core/limits.ts";
import type { TileMap } from "../core/tile-map.ts";
import { mapFrame } from "../grid/map-frame.ts";
import { Renderer2D } from "../render/canvas/renderer.ts";
import type { ContentOptions } from "../render/renderer.ts";
import { isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import { encodePng } from "./encode-png.ts";
import { requireSkia } from "./skia.ts";

/** A picture is drawn in strips of about this many pixels, so that a large one takes little memory. */
const STRIP_PIXELS = 2 ** 20;
/** Most readers of PNG take no more. */
const MAX_PNG_SIDE = 1_000_000;

/** How to make a picture of a map. `time` defaults to 0 here, so that the same map gives the same picture. */
export interface RenderPngOptions extends ContentOptions {
  /** Pixels of the picture for each pixel of the map. Default: 1. */
  scale?: number | undefined;
  /** Whether scaled art is blended rather than shown as hard pixels. Default: false. */
  smoothing?: boolean | undefined;
  /** A CSS hex colour to draw on. Default: transparent. */
  background?: string | undefined;
  /** A limit to use in place of the default. */
  limits?: Partial<Pick<Limits, "picturePixels">> | undefined;
}

/**
 * Draws a whole map with Skia, framed as Tiled frames it, and returns a PNG file's bytes. Of a world, it first
 * loads every map at its `depth`.
 *
 * It draws every tile, however small, and no parallax. Without `@napi-rs/canvas` it throws an error that names the
 * package, though maps still load with their images only measured.
 *
 * @example await writeFile("town.png", await renderPng(await loadMap("town.tmx"), { scale: 2 }));
 */
export async function renderPng(map: TileMap | World, options: RenderPngOptions = {}): Promise<Uint8Array> {
  const { scale = 1, time = 0, smoothing, background } = options;
  if (!(scale > 0 && Number.isFinite(scale)))
    throw badArgument(`scale must be a number above 0, not ${quote(scale)}.`);
  if (background !== undefined) parseColor(background);
  const limits = {
    ...DEFAULT_LIMITS,
    picturePixels: options.limits?.picturePixels ?? DEFAULT_LIMITS.picturePixels,
  };
  const skia = await requireSkia();
  if (isWorld(map)) await map.loadAll();
  const frame = isWorld(map) ? map.pictureFrame : mapFrame(map);
  const width = Math.max(1, Math.floor(frame.width * scale + 1e-9));
  const height = Math.max(1, Math.floor(frame.height * scale + 1e-9));
  if (width * height > limits.picturePixels) {
    const reason = `Use a smaller scale: at ${width}x${height}, the picture's pixel count is ${overLimit(limits, "picturePixels")}`;
    throw new TilewrightError("limit", reason, { file: map.location });
  }

  if (Math.max(width, height) > MAX_PNG_SIDE) {
    throw new TilewrightError(
      "limit",
      `Use a smaller scale: at ${width}x${height}, a side is over ${MAX_PNG_SIDE} pixels.`,
      { file: map.location },
    );
  }

  // Overlays lay themselves out on the whole picture.
  const rows = options.overlays ? height : Math.min(height, Math.ceil(STRIP_PIXELS / width));
  const context = skia.createCanvas(width, rows).getContext("2d");
  const renderer = new Renderer2D(context, { smoothing }, true);
  const sprites = options.sprites && Array.from(options.sprites);
  function* strips(): Generator<Uint8ClampedArray> {
    for (let top = 0; top < height; top += rows) {
      context.clearRect(0, 0, width, rows);
      if (background !== undefined) {
        context.fillStyle = background;
        context.fillRect(0, 0, width, rows);
      }
      renderer.drawMap(map, { ...options, sprites, scale, time, x: 0, y: -top });
      yield context.getImageData(0, 0, width, Math.min(rows, height - top)).data;
    }
  }
  return encodePng(width, height, strips()).finally(() => renderer.destroy());
}
