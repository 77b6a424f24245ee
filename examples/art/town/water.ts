import { countCorners, coverage, type Corners } from "../kit/corners.ts";
import { roll, tilingNoise } from "../kit/noise.ts";
import { RAMPS, tone } from "../kit/palette.ts";
import { FRAMES, sprite, type Pixels } from "../kit/pixels.ts";

const { water, dirt, grass } = RAMPS;

/** The height in pixels of the earth bank, which is seen only where it faces the viewer. */
const BANK = 4;
const SHORE = 0.36;

const RIPPLES = ["..... ..2..", "..... .333.", ".343. 3...3", "..... 2...2"].map((text) =>
  sprite(text, water),
);
const SPARKLES = [".", "... .4.", ".4. 454 .4.", "... .5."].map((text) => sprite(text, water));

/** Paints one frame of water, with its bank and the foam that laps at it. */
export function paintWater(tile: Pixels, corners: Corners, variant: number, frame: number): void {
  // Only straight banks vary, since each variant costs a tile for every frame.
  const runsDown = corners[0] === corners[2] && corners[1] === corners[3] && corners[0] !== corners[1];
  const cover = coverage(corners, 0.16, 4, runsDown && variant % 2 === 1 ? -0.2 : 0);
  const isSunken = (x: number, y: number): boolean => cover(x, y) > SHORE;
  tile.fill((x, y) => {
    if (!isSunken(x, y)) {
      if (isSunken(x, y + 1) || isSunken(x + 1, y) || isSunken(x - 1, y)) return grass[1];
      if (isSunken(x, y - 1)) return grass[5];
      return cover(x, y) > SHORE - 0.15 ? grass[4] : undefined;
    }
    if (!isSunken(x, y - 1)) return dirt[0];
    if (!isSunken(x, y - BANK + 1)) return tone(dirt, roll(3, x >> 1, 2) === 0 ? 1 : 2);
    if (!isSunken(x, y - BANK) || !isSunken(x - 1, y) || !isSunken(x + 1, y)) return dirt[1];
    const depth = Math.min(cover(x, y), cover(x, y - BANK) + 0.06) - SHORE;
    return tone(water, surfaceLevel(depth, x, y, frame));
  });
  if (countCorners(corners) === 4) paintGlints(tile, variant % 3, frame);
}

function surfaceLevel(depth: number, x: number, y: number, frame: number): number {
  const swell = Math.sin(2 * Math.PI * (frame / FRAMES + tilingNoise(x, y, 9)));
  if (depth < 0.11 + 0.04 * swell) return 5;
  if (depth < 0.19 + 0.05 * swell) return 4;
  const ripple = (y % 2) * 0.04;
  if (depth < 0.35 + ripple) return 3;
  return depth < 0.54 + ripple ? 2 : 1;
}

function paintGlints(tile: Pixels, variant: number, frame: number): void {
  const paint = (frames: Pixels[], delay: number, x: number, y: number): void => {
    const glint = frames[(frame + delay + variant) % FRAMES];
    if (glint) tile.draw(glint, x, y);
  };
  paint(RIPPLES, 0, 1 + variant * 4, 2 + variant);
  paint(RIPPLES, 2, 9 - variant * 3, 10 + variant);
  if (variant !== 1) paint(SPARKLES, 1, 2 + variant * 5, 8);
}
