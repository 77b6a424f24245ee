import { parseColor } from "../core/color.ts";
import { TilewrightError } from "../core/errors.ts";
import type { MapImage } from "../core/image.ts";

/** A 2D context: of a canvas in a page, an `OffscreenCanvas` or Skia. */
export type Context2D = CanvasRenderingContext2D;

/** Makes a blank canvas of the renderer's own. `readBack` says that its pixels will be read, not drawn. */
export type CreateSurface = (width: number, height: number, readBack?: boolean) => Context2D;

/** Makes canvases that can be drawn on a given one, wherever that came from. */
export function surfacesLike(canvas: object): CreateSurface {
  // Skia's canvases, which have `encode`, are made as an OffscreenCanvas is.
  const Canvas = (
    "encode" in canvas ? canvas.constructor : (globalThis.OffscreenCanvas ?? canvas.constructor)
  ) as typeof OffscreenCanvas;
  return (width, height, readBack = false) => {
    const context = new Canvas(width, height).getContext("2d", { willReadFrequently: readBack });
    if (!context)
      throw new TilewrightError("unavailable", `There is no memory left for a canvas of ${width}x${height}.`);
    return context as unknown as Context2D;
  };
}

const keyed = new WeakMap<MapImage, CanvasImageSource>();

/** What to draw for an image that has pixels: with its colour key, if any, made transparent. */
export function drawablePixels(image: MapImage, createSurface: CreateSurface): CanvasImageSource {
  const pixels = image.pixels as CanvasImageSource;
  if (!image.transparentColor) return pixels;
  let result = keyed.get(image);
  if (!result) {
    const context = createSurface(image.width, image.height, true);
    context.drawImage(pixels, 0, 0);
    const data = context.getImageData(0, 0, image.width, image.height);
    const [red, green, blue] = parseColor(image.transparentColor).map((channel) => Math.round(channel * 255));
    const bytes = data.data;
    for (let i = 0; i < bytes.length; i += 4) {
      if (bytes[i] === red && bytes[i + 1] === green && bytes[i + 2] === blue && bytes[i + 3] === 255)
        bytes[i + 3] = 0;
    }
    context.putImageData(data, 0, 0);
    keyed.set(image, (result = context.canvas));
  }
  return result;
}
