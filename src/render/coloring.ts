import { parseColor, type Rgba } from "../core/color.ts";

/** How art is recoloured: first multiplied by a tint, and then mixed with a flash, whose alpha is the amount. */
export interface Coloring {
  readonly tint: Rgba | undefined;
  readonly flash: Rgba | undefined;
  /** The same for any two that look the same. */
  readonly key: string;
  /** Whether it is a cell's, of which there may be hundreds of new ones in every frame. */
  readonly fleeting?: boolean;
}

/** The colouring of a layer or sprite inside another, or undefined if it changes nothing. */
export function coloringOf(
  own: { readonly tint: string | undefined; readonly flash: number; readonly flashColor: string },
  outer?: Coloring,
): Coloring | undefined {
  const color = parseColor(own.tint ?? "#fff");
  const tint = color.every((channel) => channel === 1) ? outer?.tint : times(color, outer?.tint);
  const mixed = times(parseColor(own.flashColor), [1, 1, 1, Math.min(1, own.flash)]);
  const flash = mixed[3] > 0 ? under(mixed, outer?.flash) : outer?.flash;
  return (tint ?? flash) && { tint, flash, key: `${tint && packColor(tint)} ${flash && packColor(flash)}` };
}

/** A colour in 32 bits: red in the low byte, and alpha in the high one. */
export function packColor([red, green, blue, alpha]: Rgba): number {
  return (
    Math.round(red * 255) |
    (Math.round(green * 255) << 8) |
    (Math.round(blue * 255) << 16) |
    (Math.round(alpha * 255) << 24)
  );
}

function times(a: Rgba, b: Rgba | undefined): Rgba {
  return b ? [a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]] : a;
}

/** The one flash that does what two do in turn. */
function under(first: Rgba, second: Rgba | undefined): Rgba {
  if (!second) return first;
  const left = first[3] * (1 - second[3]);
  const amount = left + second[3];
  const mix = (channel: 0 | 1 | 2): number => (first[channel] * left + second[channel] * second[3]) / amount;
  return [mix(0), mix(1), mix(2), amount];
}
