// Layers are blended in whole numbers, rounded as Aseprite rounds them, so that the colours are the artist's own.

/** Puts a colour over a backdrop, at an opacity from 0 to 255. */
export type Blender = (back: number, color: number, opacity: number) => number;

/** The colour, without alpha, that a blend mode makes of two opaque ones. */
type Mix = (back: number, color: number) => number;
type Triple = [number, number, number];

/** The product of two fractions of 255. */
export function multiply(a: number, b: number): number {
  const product = a * b + 128;
  return ((product >> 8) + product) >> 8;
}

const divide = (a: number, b: number): number => (a === 0 ? 0 : a >= b ? 255 : Math.round((a * 255) / b));
const screen = (a: number, b: number): number => a + b - multiply(a, b);
const hardLight = (a: number, b: number): number => (b < 128 ? multiply(a, 2 * b) : screen(a, 2 * b - 255));

function softLight(back: number, color: number): number {
  const [a, b] = [back / 255, color / 255];
  const lifted = a <= 0.25 ? ((16 * a - 12) * a + 4) * a : Math.sqrt(a);
  return Math.round(255 * (a + (2 * b - 1) * (b <= 0.5 ? a * (1 - a) : lifted - a)));
}

function byChannel(mix: Mix): Mix {
  return (a, b) =>
    mix(a & 255, b & 255) |
    (mix((a >> 8) & 255, (b >> 8) & 255) << 8) |
    (mix((a >> 16) & 255, (b >> 16) & 255) << 16);
}

const luminosity = ([red, green, blue]: Triple): number => 0.3 * red + 0.59 * green + 0.11 * blue;
const saturation = (color: Triple): number => Math.max(...color) - Math.min(...color);

function withSaturation(color: Triple, wanted: number): Triple {
  const [least, range] = [Math.min(...color), saturation(color)];
  return color.map((value) => (range > 0 ? ((value - least) * wanted) / range : 0)) as Triple;
}

function withLuminosity(color: Triple, wanted: number): Triple {
  const shift = wanted - luminosity(color);
  const moved = color.map((value) => value + shift) as Triple;
  const [middle, least, most] = [luminosity(moved), Math.min(...moved), Math.max(...moved)];
  if (least < 0)
    return moved.map((value) => middle + ((value - middle) * middle) / (middle - least)) as Triple;
  if (most <= 1) return moved;
  return moved.map((value) => middle + ((value - middle) * (1 - middle)) / (most - middle)) as Triple;
}

function asWhole(mix: (back: Triple, color: Triple) => Triple): Mix {
  const split = (color: number): Triple => [0, 8, 16].map((bit) => ((color >> bit) & 255) / 255) as Triple;
  // This is slow, and art has runs of one colour.
  const last = { back: NaN, color: NaN, mixed: 0 };
  return (back, color) => {
    if (back === last.back && color === last.color) return last.mixed;
    const [red, green, blue] = mix(split(back), split(color));
    const mixed = (red * 255) | ((green * 255) << 8) | ((blue * 255) << 16);
    return Object.assign(last, { back, color, mixed }).mixed;
  };
}

/** By the number of the mode in a file, from 1. */
const MIXES: readonly Mix[] = [
  byChannel(multiply),
  byChannel(screen),
  byChannel((a, b) => hardLight(b, a)), // overlay
  byChannel(Math.min), // darken
  byChannel(Math.max), // lighten
  byChannel((a, b) => divide(a, 255 - b)), // colour dodge
  byChannel((a, b) => 255 - divide(255 - a, b)), // colour burn
  byChannel(hardLight),
  byChannel(softLight),
  byChannel((a, b) => Math.abs(a - b)), // difference
  byChannel((a, b) => a + b - 2 * multiply(a, b)), // exclusion
  asWhole((a, b) => withLuminosity(withSaturation(b, saturation(a)), luminosity(a))), // hue
  asWhole((a, b) => withLuminosity(withSaturation(a, saturation(b)), luminosity(a))), // saturation
  asWhole((a, b) => withLuminosity(b, luminosity(a))), // colour
  asWhole((a, b) => withLuminosity(a, luminosity(b))), // luminosity
  byChannel((a, b) => Math.min(255, a + b)), // addition
  byChannel((a, b) => Math.max(0, a - b)), // subtract
  byChannel(divide),
];

const RGB = 0xffffff;

const over: Blender = (back, color, opacity) => {
  const own = multiply(color >>> 24, opacity);
  const under = back >>> 24;
  if (under === 0 || own === 255) return (color & RGB) | (own << 24);
  const alpha = own + under - multiply(under, own);
  let result = alpha << 24;
  for (let bit = 0; bit < 24; bit += 8) {
    const from = (back >> bit) & 255;
    result |= (from + Math.trunc(((((color >> bit) & 255) - from) * own) / alpha)) << bit;
  }
  return result;
};

function between(a: number, b: number, share: number): number {
  let result = 0;
  for (let bit = 0; bit < 32; bit += 8) {
    const from = (a >>> bit) & 255;
    result |= (from + multiply(((b >>> bit) & 255) - from, share)) << bit;
  }
  return result;
}

/** The blender for the number of a blend mode. One that is unknown is taken for normal. */
export function blenderOf(mode: number): Blender {
  const mix = MIXES[mode - 1];
  if (!mix) return over;
  return (back, color, opacity) => {
    const normal = over(back, color, opacity);
    const under = back >>> 24;
    if (under === 0) return normal;
    // The mode counts only as far as there is something to blend with.
    const mixed = over(back, mix(back, color) | (color & ~RGB), opacity);
    return between(between(normal, mixed, under), mixed, multiply(under, multiply(color >>> 24, opacity)));
  };
}
