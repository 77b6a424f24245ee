import { hash } from "../kit/noise.ts";
import { type Color, type Ramp, tone } from "../kit/palette.ts";
import { Pixels } from "../kit/pixels.ts";

const WIDTH = 384;

/** From the top of the sky down to the horizon. */
export const DUSK: Ramp = [
  "#3b3470",
  "#55408a",
  "#7d4f96",
  "#ab5f98",
  "#d67593",
  "#f0938a",
  "#fbb58a",
  "#ffd59a",
];

const wave = (turns: number, x: number, seed: number): number =>
  Math.sin((2 * Math.PI * turns * x) / WIDTH + 7 * hash(seed, turns));

/** The evening sky, with stars at its top and streaks of cloud. It repeats sideways. */
export function sky(height: number, horizon: number): Pixels {
  const picture = new Pixels(WIDTH, height).fill((x, y) => {
    const band = (DUSK.length - 1) * (y / horizon) ** 1.7;
    if (band < 2.4 && hash(x, y, 11) < 0.002) return "#ffe4df";
    return tone(DUSK, band + ((x + y) & 1 ? 0.07 : -0.07));
  });
  for (let cloud = 0; cloud < 7; cloud++) {
    const [x, y] = [50 + ((cloud * 127) % (WIDTH - 100)), Math.round(horizon * (0.4 + cloud * 0.06))];
    const color = tone(DUSK, (DUSK.length - 1) * (y / horizon) ** 1.7 + 1.6);
    picture.ellipse(x, y, 24 + 20 * hash(cloud), 2.2, color).ellipse(x + 9, y - 3, 15, 2.2, color);
  }
  return picture;
}

/** The setting sun. */
export function sun(): Pixels {
  return new Pixels(72, 72)
    .ellipse(36, 36, 36, 36, "#fff0cc28")
    .ellipse(36, 36, 29, 29, "#fff0cc58")
    .ellipse(36, 36, 23, 23, "#fff6d8");
}

/** Flat-topped hills, far away. They repeat sideways. */
export function mesas(height: number): Pixels {
  const top = (x: number): number => {
    const rise = wave(2, x, 3) + 0.7 * wave(5, x, 3) + 0.08 * wave(31, x, 3);
    return 44 - 10 * Math.max(-1, Math.min(rise, 0.6)) - 24 * Math.max(0, Math.min(1, (rise - 0.5) * 4));
  };
  return new Pixels(WIDTH, height).fill((x, y) =>
    y < top(x) ? undefined : y < top(x + 3) + 1 ? "#eb9a8c" : y < 38 && y % 9 < 2 ? "#bd6c8a" : "#c9788c",
  );
}

/** A line of dunes, lit from the right. It repeats sideways. */
export function ridge(height: number, seed: number, shaded: Color, lit: Color): Pixels {
  const top = (x: number): number => 16 + 9 * wave(3, x, seed) + 5 * wave(4, x, seed);
  return new Pixels(WIDTH, height).fill((x, y) =>
    y < top(x) ? undefined : y < top(x) + 1 + 22 * Math.max(0, top(x + 1) - top(x)) ? lit : shaded,
  );
}
