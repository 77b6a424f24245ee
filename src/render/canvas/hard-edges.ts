import type { Rect } from "../../core/geometry.ts";
import type { Affine } from "../../grid/affine.ts";
import { boxThrough, grown } from "../../grid/rect.ts";
import { isAxisAligned, snapBox } from "../pixel-snap.ts";
import type { Context2D } from "../surface.ts";

/** In pixels of the picture: as far as smoothing looks. */
const SPREAD = 2;

/**
 * Smoothing would fade a map's picture out at its edges, and leave a seam against the next map. So this repeats the
 * picture's outer pixels, and clips the context on which it is about to be drawn to the map's frame.
 */
export function hardenEdges(
  picture: Context2D,
  toPicture: Affine,
  context: Context2D,
  toCanvas: Affine,
  frame: Rect,
): void {
  const { canvas } = picture;
  const { x, y, width, height } = snapBox(boxThrough(toPicture, frame));
  picture.imageSmoothingEnabled = false;
  for (const [from, to] of [
    [x, x - SPREAD],
    [x + width - 1, x + width],
  ] as const)
    if (from >= 0 && from < canvas.width)
      picture.drawImage(canvas, from, 0, 1, canvas.height, to, 0, SPREAD, canvas.height);
  for (const [from, to] of [
    [y, y - SPREAD],
    [y + height - 1, y + height],
  ] as const)
    if (from >= 0 && from < canvas.height)
      picture.drawImage(canvas, 0, from, canvas.width, 1, 0, to, canvas.width, SPREAD);

  const { a, b, c, d, e, f } = toCanvas;
  const level = isAxisAligned(toCanvas);
  // A turned clip has soft edges of its own, so turned maps overlap by a pixel.
  const clip = level ? snapBox(boxThrough(toCanvas, frame)) : grown(frame, 1 / Math.hypot(a, b));
  if (!level) context.setTransform(a, b, c, d, e, f);
  context.beginPath();
  context.rect(clip.x, clip.y, clip.width, clip.height);
  context.clip();
}
