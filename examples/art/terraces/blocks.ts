import { hash } from "../kit/noise.ts";
import { type Color, RAMPS, tone } from "../kit/palette.ts";
import { Pixels } from "../kit/pixels.ts";

const { cobble, dirt, grass, stone, water, wood } = RAMPS;

/** A tile is a diamond of 32x16 pixels, with room for sides that hang this far below it. */
export const DEPTH = 32;

/** The colour of a top at a point of its cell, each from 0 to 16, and of its picture. */
export type Top = (u: number, v: number, x: number, y: number) => Color | undefined;
/** The colour of a side, by how far along and down it. `light` is 0 on the left and -1 on the right, in shade. */
export type Side = (along: number, down: number, light: number) => Color | undefined;

/** A block whose top lies on its cell. */
export function block(top: Top, side: Side, height: number): Pixels {
  return new Pixels(32, 16 + DEPTH).fill((x, y) => {
    const [u, v] = [y + 0.5 + (x - 15.5) / 2, y + 0.5 - (x - 15.5) / 2];
    if (u < 0 || v < 0) return undefined;
    if (u < 16 && v < 16) return top(u, v, x, y);
    const down = Math.floor(Math.max(u, v) - 16);
    return down < height ? side(x & 15, down, x < 16 ? 0 : -1) : undefined;
  });
}

/** Grass. `rims` say whether the ground falls away beyond its far x and y sides. */
export function lawn(variant: number, light: number, rims: readonly [boolean, boolean]): Top {
  return (u, v, x, y) => {
    if ((rims[0] && u < 1) || (rims[1] && v < 1)) return grass[1];
    const isBlade = (row: number): boolean => hash(x, row, variant) < 0.025;
    return tone(grass, 3 + light + (isBlade(y) ? 1 : isBlade(y - 1) ? -1 : 0));
  };
}

/** Flagstones. */
export function paving(light: number): Top {
  return (u, v) => {
    const [across, down] = [Math.floor(u) & 7, Math.floor(v) & 7];
    return tone(cobble, light + (across === 7 || down === 7 ? 2 : across === 0 || down === 0 ? 5 : 4));
  };
}

/** Trodden earth. */
export function track(light: number): Top {
  return (_u, _v, x, y) => tone(dirt, light + (hash(x >> 1, y, 7) < 0.1 ? 3 : 4));
}

/** One frame of a pond. `banks` say whether there is land beyond its far x and y sides. */
export function pond(frame: number, banks: readonly [boolean, boolean]): Top {
  return (u, v, x, y) => {
    const shore = Math.min(banks[0] ? u : 16, banks[1] ? v : 16);
    if (shore < 4) return shore < 3 ? tone(dirt, shore < 1 ? 0 : 1) : water[5];
    return tone(water, y % 4 === 2 && (x + y * 5 + [0, 1, 2, 1][frame]!) % 16 < 3 ? 4 : 2);
  };
}

/** Planks that lie across the x axis. */
export const deck: Top = (u, v) =>
  tone(wood, v < 1 || v > 15 ? 2 : (Math.floor(u) & 3) === 3 ? 2 : u % 8 < 4 ? 4 : 5);

/** The beam under a deck. */
export const beam: Side = (along, down, light) =>
  tone(wood, light + (down === 3 ? 1 : along % 8 === 3 && down === 1 ? 1 : 3));

/** Earth under a fringe of grass. */
export const soil: Side = (along, down, light) => {
  const fringe = 2 + Math.floor(hash(along >> 1, 4) * 3);
  if (down <= fringe) return down === fringe ? dirt[0] : tone(grass, 2 + light);
  return tone(dirt, light + (hash(along >> 2, down >> 1) < 0.2 ? 1 : 2));
};

/** Courses of stone. */
export const wall: Side = (along, down, light) => {
  const shifted = along + (down & 4);
  if ((down & 3) === 3 || (shifted & 7) === 7) return tone(stone, 2 + light);
  return tone(stone, light + (hash((shifted >> 3) & 1, down >> 2) < 0.6 ? 3 : 4));
};

/** The same, with grass hanging over it. */
export const overgrownWall: Side = (along, down, light) => {
  const fringe = 2 + Math.floor(hash(along >> 1, 6) ** 3 * 8);
  return down < fringe ? tone(grass, 2 + light) : down === fringe ? stone[1] : wall(along, down, light);
};
