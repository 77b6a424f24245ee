import { hash } from "../kit/noise.ts";
import { RAMPS, tone, type Color } from "../kit/palette.ts";
import type { Pixels } from "../kit/pixels.ts";

const { plaster, stone, wood } = RAMPS;

/** A wall's colour at each position. It repeats from tile to tile. */
export type Wall = (x: number, y: number) => Color;

/** Plaster between upright beams that straddle the tile borders. */
export const timberFrame: Wall = (x, y) => {
  const across = (x + 1) & 15;
  if (across < 2) return tone(wood, 2 - across);
  return tone(plaster, across === 2 || hash((x & 15) >> 1, y & 15) < 0.05 ? 3 : 4);
};

/** Blocks of stone in staggered courses. */
export const masonry: Wall = (x, y) => {
  const shifted = x + (y & 4);
  if ((y & 3) === 3 || (shifted & 7) === 7) return stone[2];
  const level = hash((shifted >> 3) & 1, (y >> 2) & 3, 4) < 0.5 ? 3 : 4;
  return tone(stone, (y & 3) === 0 && (shifted & 7) < 4 ? level + 1 : level);
};

/** Overlapping horizontal boards. */
export const weatherboard: Wall = (x, y) => {
  if ((y & 3) === 3) return wood[2];
  return tone(wood, (y & 3) === 0 || ((x + (y & 12) * 3) & 15) === 5 ? 3 : 4);
};

/** Paints a horizontal beam and the shadow under it. */
export function paintBeam(art: Pixels, left: number, top: number, width: number): void {
  art.rect(left, top, width, 2, (_, y) => tone(wood, 3 - 2 * (y - top))).shade(left, top + 2, width, 1);
}

/** Paints the front of a house from `top` to the ground, with corner posts and a stone footing. */
export function paintFacade(art: Pixels, top: number, wall: Wall): void {
  const [left, width, height] = [3, art.width - 6, art.height - top];
  art.rect(left, top, width, height, wall);
  if (wall !== masonry) {
    for (const x of [left + 1, left + width - 3])
      art.rect(x, top, 1, height, wood[3]).rect(x + 1, top, 1, height, wood[2]);
  }
  art.rect(left, art.height - 5, width, 5, masonry).shade(left, art.height - 5, width, 5);
  art.rect(left, top, 1, height, wood[0]).rect(left + width - 1, top, 1, height, wood[0]);
  art.rect(left, art.height - 1, width, 1, stone[0]);
}
