import { createCanvas } from "@napi-rs/canvas";
import type { Pixels } from "./pixels.ts";

/** A picture as a PNG file. */
export function encodePng(picture: Pixels): Buffer {
  const canvas = createCanvas(picture.width, picture.height);
  const context = canvas.getContext("2d");
  const image = context.createImageData(picture.width, picture.height);
  picture.colors.forEach((color, index) => {
    if (color) image.data.set(Buffer.from(color.slice(1).padEnd(8, "f"), "hex"), index * 4);
  });
  context.putImageData(image, 0, 0);
  return canvas.toBuffer("image/png");
}
