import type { Rect } from "../core/geometry.ts";
import type { Affine } from "../grid/affine.ts";

/** Pixels by which art is nudged, so that a pixel centred on the line between two of its own shows the first, as in Tiled. */
export const TIE_BIAS = 1 / 512;

/** Rounds halves up, as Tiled does, even where arithmetic has left one a hair short. */
export function toPixel(position: number): number {
  return Math.floor(position + 0.500001);
}

/** Whether a transform keeps edges level and upright: it may flip, scale and turn by quarters. */
export function isAxisAligned({ a, b, c, d }: Affine): boolean {
  return (b === 0 && c === 0) || (a === 0 && d === 0);
}

/** Moves a picture that is enlarged by whole numbers, or not at all, onto whole pixels. Returns whether it was such. */
export function snapIfWhole(transform: Affine): boolean {
  const { a, b, c, d } = transform;
  if (!isAxisAligned(transform) || !Number.isInteger(a + b) || !Number.isInteger(c + d)) return false;
  transform.e = toPixel(transform.e);
  transform.f = toPixel(transform.f);
  return true;
}

/** Moves each edge of a box to the nearest pixel boundary, so that boxes that touch still do. */
export function snapBox(box: Rect): Rect {
  const x = toPixel(box.x);
  const y = toPixel(box.y);
  box.width = toPixel(box.x + box.width) - x;
  box.height = toPixel(box.y + box.height) - y;
  box.x = x;
  box.y = y;
  return box;
}

/** Cuts a box down to the whole pixels that it touches inside another. Returns whether any is left. */
export function clipToPixels(box: Rect, within: Rect): boolean {
  const x = Math.max(Math.floor(box.x), within.x);
  const y = Math.max(Math.floor(box.y), within.y);
  box.width = Math.min(Math.ceil(box.x + box.width), within.x + within.width) - x;
  box.height = Math.min(Math.ceil(box.y + box.height), within.y + within.height) - y;
  box.x = x;
  box.y = y;
  return box.width > 0 && box.height > 0;
}
