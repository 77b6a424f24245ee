import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createCanvas } from "@napi-rs/canvas";
import { loadImage, type MapImage } from "tilewright";
import type { Pixels } from "./pixels.ts";

/** The path of a file in `examples`. */
export function inExamples(name: string): string {
  return fileURLToPath(new URL(`../../${name}`, import.meta.url));
}

/** Writes a picture into `examples`. */
export function writePng(name: string, picture: Pixels): void {
  const canvas = createCanvas(picture.width, picture.height);
  const context = canvas.getContext("2d");
  const image = context.createImageData(picture.width, picture.height);
  picture.colors.forEach((color, index) => {
    if (color) image.data.set(Buffer.from(color.slice(1).padEnd(8, "f"), "hex"), index * 4);
  });
  context.putImageData(image, 0, 0);
  writeFileSync(inExamples(name), canvas.toBuffer("image/png"));
}

/** Writes a picture, and gives it back as an image for a map. */
export function imageFile(name: string, picture: Pixels): Promise<MapImage> {
  writePng(name, picture);
  return loadImage(inExamples(name));
}
