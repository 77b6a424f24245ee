// Kinds of image that few maps use, whose code is loaded on demand.

import { TilewrightError } from "../core/errors.ts";
import { type Limits, overLimit } from "../core/limits.ts";
import "../formats/common-code.ts";
import { isAseprite } from "../formats/aseprite/signature.ts";
import type { DrawnImage, ImageFile } from "../formats/image/header.ts";
import { inspectSvg } from "../formats/image/svg.ts";

/** Measures an SVG or an Aseprite file, and throws for any other. */
export async function inspectRareImage(
  bytes: Uint8Array,
  limits: Limits,
  everyFrame: boolean,
): Promise<ImageFile | DrawnImage> {
  const file = isAseprite(bytes) ? await inspectAseprite(bytes, limits, everyFrame) : inspectSvg(bytes);
  if (file) return file;
  const isPage = /^\s*<(?:!doctype )?html/i.test(new TextDecoder().decode(bytes.subarray(0, 64)));
  throw new Error(
    isPage
      ? "it is a web page, which a server may send in place of a missing file"
      : "it is not a PNG, JPEG, GIF, WebP, BMP, SVG or Aseprite file",
  );
}

async function inspectAseprite(bytes: Uint8Array, limits: Limits, everyFrame: boolean): Promise<DrawnImage> {
  const [{ readAseprite }, { composeFrame, workOf }] = await Promise.all([
    import("../formats/aseprite/read.ts"),
    import("../formats/aseprite/compose.ts"),
  ]);
  const document = readAseprite(bytes, limits, everyFrame);
  const { width, height, frames } = document;
  // LDtk lays frames out row by row in the least square that holds them.
  const side = Math.ceil(Math.sqrt(frames.length));
  // A side that is too long has a message of its own.
  if (Math.max(width, height) * side <= limits.imageSide && workOf(document) > limits.picturePixels)
    throw new TilewrightError(
      "limit",
      `the pixel count of drawing it is ${overLimit(limits, "picturePixels")}`,
    );
  return {
    width: width * side,
    height: height * side,
    drawnFrom: side > 1 ? "aseprite-frames" : "aseprite",
    paint(context) {
      const image = context.createImageData(width, height);
      const pixels = new Uint32Array(image.data.buffer, image.data.byteOffset, width * height);
      frames.forEach((frame, index) => {
        // putImageData ignores the transform.
        const top = Math.floor(index / side) * height + context.getTransform().f;
        if (top + height <= 0 || top >= context.canvas.height) return;
        composeFrame(document, frame, index === 0 ? pixels : pixels.fill(0));
        context.putImageData(image, (index % side) * width, top);
      });
    },
  };
}
