import { badArgument, quote } from "./errors.ts";

/** Red, green, blue and alpha, each from 0 to 1, not premultiplied. */
export type Rgba = readonly [number, number, number, number];

const HEX_COLOR = /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

/** Parses a CSS hex colour: `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`. */
export function parseColor(color: string): Rgba {
  if (!HEX_COLOR.test(color)) {
    throw badArgument(`${quote(color)} is not a colour. Write it as "#rrggbb" or "#rrggbbaa".`);
  }
  const digits = color.length > 5 ? color.slice(1) : color.slice(1).replace(/./g, "$&$&");
  const channel = (index: number): number =>
    parseInt(digits.slice(index * 2, index * 2 + 2) || "ff", 16) / 255;
  return [channel(0), channel(1), channel(2), channel(3)];
}
