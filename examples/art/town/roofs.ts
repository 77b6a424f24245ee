import { hash, roll } from "../kit/noise.ts";
import { RAMPS, tone, type Ramp } from "../kit/palette.ts";
import { Pixels, textRows, type Paint } from "../kit/pixels.ts";

/** A roof covering: the tone at a distance along the ridge and down the slope. */
export type Covering = (along: number, down: number) => number;

/** What a roof is made of. */
export interface Roofing {
  readonly ramp: Ramp;
  readonly covering: Covering;
}

const SCALLOP = textRows("22222222 23433332 23333332 12333321");
const PANTILE = textRows("2321 3432 3432 3432 2221");

/** Staggered shingles with rounded ends, some more weathered than others. */
export const shingles: Covering = (along, down) => {
  const course = down >> 2;
  const shifted = along + (course % 2) * 4;
  const level = Number(SCALLOP[down & 3]?.[shifted & 7]);
  return level === 3 && hash((shifted >> 3) & 1, course, 6) < 0.25 ? 4 : level;
};

/** Curved clay tiles in columns. */
export const pantiles: Covering = (along, down) => {
  const level = Number(PANTILE[down % 5]?.[along & 3]);
  return level > 2 && hash((along >> 2) & 3, Math.floor(down / 5), 2) < 0.2 ? level - 1 : level;
};

/** Layers of straw with ragged ends. */
export const thatch: Covering = (along, down) => {
  const ragged = down + roll(3, along & 15, 1);
  const depth = ragged % 9;
  if (depth < 2) return 1.5 + depth * 0.6;
  return 2.5 + depth * 0.15 + hash(along & 15, Math.floor(ragged / 9), 3) * 1.1;
};

/** A roof whose ridge runs from left to right, with its ends leaning in by `hip` pixels. */
export function pitchedRoof(width: number, height: number, hip: number, { ramp, covering }: Roofing): Pixels {
  const roof = new Pixels(width, height).rect(1, 1, width - 2, height - 2, (x, y) => {
    const inset = 1 + Math.round(hip * (1 - y / (height - 2)) ** 1.5);
    const [fromLeft, fromRight] = [x - inset, width - 1 - x - inset];
    if (fromLeft < 0 || fromRight < 0) return undefined;
    if (y === 1) return ramp[5];
    if (y < 4) return tone(ramp, x % 8 === 0 ? 2 : 6 - y);
    if (y === 4 || y === height - 2) return ramp[1];
    if (fromLeft < 2) return tone(ramp, 5 - fromLeft);
    if (fromRight < 2) return tone(ramp, 1 + fromRight);
    return tone(ramp, covering(x, y - 5));
  });
  return roof.outline(ramp[0]);
}

/** Where a gable that faces the viewer stands, in pixels. */
export interface Gable {
  readonly centerX: number;
  readonly halfWidth: number;
  /** The top of the gable's wall. */
  readonly apex: number;
  /** How far the ridge runs back from the apex. */
  readonly ridge: number;
  /** How far the eaves run back: less than the ridge where the gable meets another roof. */
  readonly eaves: number;
}

const PITCH = 0.75;

/** Paints a gable: a triangle of wall under two slopes, the left one in the sun. */
export function paintGable(art: Pixels, gable: Gable, { ramp, covering }: Roofing, wall: Paint): void {
  const { centerX, halfWidth, apex, ridge, eaves } = gable;
  const slopes = new Pixels(art.width, art.height);
  const foot = apex + Math.floor(halfWidth * PITCH);
  for (let x = centerX - halfWidth; x < centerX + halfWidth; x++) {
    const down = Math.floor(Math.abs(x + 0.5 - centerX));
    const front = apex + Math.floor(down * PITCH);
    const depth = Math.round(ridge + ((eaves - ridge) * down) / halfWidth);
    const sun = x < centerX ? 0.6 : -0.9;
    if (down < halfWidth - 3) art.rect(x, front, 1, foot - front + 1, wall).shade(x, front, 1, 4);
    slopes.rect(x, front - depth, 1, depth, (_, y) => {
      if (y >= front - 3) return tone(RAMPS.wood, front - y + 1 + Math.min(0, sun) + (sun > 0 ? 1 : 0));
      return tone(ramp, Math.max(1, (down < 2 ? 4.4 : covering(front - y, down - 2)) + sun));
    });
    if (x >= centerX && eaves < ridge) art.shade(x + 1, front - depth - 4, 1, 5);
  }
  art.draw(slopes.outline(ramp[0]), 0, 0);
}
