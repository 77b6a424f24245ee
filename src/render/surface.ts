import { parseColor } from "../core/color.ts";
import { TilewrightError } from "../core/errors.ts";
import type { MapImage } from "../core/image.ts";
import type { TileSource } from "../core/tileset.ts";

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

/** Copies a rectangle of an image to a new canvas, with the image's colour key, if any, made transparent. */
export function copyPixels(
  { image, x, y, width, height }: TileSource,
  createSurface: CreateSurface,
): Context2D {
  const context = createSurface(width, height, true);
  context.drawImage(image.pixels as CanvasImageSource, -x, -y, image.width, image.height);
  clearKey(context, image);
  return context;
}

/** Makes an image's colour key, if it has one, transparent all over a canvas. */
export function clearKey(context: Context2D, { transparentColor }: MapImage): void {
  if (!transparentColor) return;
  const data = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const [red, green, blue] = parseColor(transparentColor).map((channel) => Math.round(channel * 255));
  const bytes = data.data;
  for (let i = 0; i < bytes.length; i += 4) {
    if (bytes[i] === red && bytes[i + 1] === green && bytes[i + 2] === blue && bytes[i + 3] === 255)
      bytes[i + 3] = 0;
  }
  context.putImageData(data, 0, 0);
}
