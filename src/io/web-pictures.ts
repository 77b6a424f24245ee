// Pictures that a page draws or reads back, which may be larger than any canvas that it can have.

import { MAX_CANVAS_PIXELS } from "../core/limits.ts";
import type { ImagePixels } from "../core/image.ts";
import "../formats/common-code.ts";

type Paint = (context: CanvasRenderingContext2D) => void;

/** The pixels of a picture, in strips of whole rows. `paint` draws all of it each time, on a context that is moved up. */
export function* paintStrips(width: number, height: number, paint: Paint): Generator<Uint8ClampedArray> {
  const rows = Math.min(height, Math.floor(MAX_CANVAS_PIXELS / width));
  const canvas = new OffscreenCanvas(width, rows);
  const context = canvas.getContext("2d", {
    willReadFrequently: true,
  }) as unknown as CanvasRenderingContext2D;
  for (let top = 0; top < height; top += rows) {
    context.setTransform(1, 0, 0, 1, 0, -top);
    context.clearRect(0, top, width, rows);
    paint(context);
    yield context.getImageData(0, 0, width, Math.min(rows, height - top)).data;
  }
}

/** Makes an image of what is drawn. */
export function paintImage(width: number, height: number, paint: Paint): Promise<ImagePixels> {
  const image = new ImageData(width, height);
  let at = 0;
  for (const strip of paintStrips(width, height, paint)) {
    image.data.set(strip, at);
    at += strip.length;
  }
  return createImageBitmap(image, { colorSpaceConversion: "none", premultiplyAlpha: "premultiply" });
}
