import { type Corners, coverage } from "../kit/corners.ts";
import { hash, tilingNoise } from "../kit/noise.ts";
import { type Ramp, RAMPS, SHADOW, tone } from "../kit/palette.ts";
import { animate, lettered, Pixels, sprite } from "../kit/pixels.ts";

const { cobble, grass, plaster, red, stone, straw, teal } = RAMPS;

const ROCK: Ramp = ["#14122a", "#262442", "#322f52", "#474569", "#636386", "#8587a5"];
/** How many pixels of a wall's front show. */
const FACE = 10;

/** Flagstones, with moss over some corners. */
export function floorTile(moss: Corners, variant: number): Pixels {
  const cover = coverage(moss, 0.7, 4);
  const isSplit = variant % 3 === 1;
  return new Pixels().fill((x, y) => {
    const depth = cover(x, y);
    if (depth > 0.5) {
      const tuft = (down: number): boolean => hash(x, y + down, variant) < 0.05;
      return tone(teal, depth < 0.58 ? 2 : tuft(0) ? 4 : tuft(-1) ? 2 : 3);
    }
    const [across, down] = [isSplit || y > 7 ? x & 7 : (x + 4) & 15, y & 7];
    if (down === 7 || across === (isSplit || y > 7 ? 7 : 15)) return depth > 0.25 ? teal[2] : cobble[1];
    const isCracked = variant === 5 && x === 3 + (y >> 1) + (y & 1) && y < 7;
    if (isCracked) return cobble[1];
    const slab = 2 + Number(hash(isSplit || y > 7 ? x >> 3 : 0, y >> 3, variant) < 0.3);
    const isWorn = hash(x >> 1, y, variant, 2) < 0.07;
    return tone(cobble, slab + Number(down === 0 || across === 0 || isWorn));
  });
}

/** A block of wall. `joins` says where more wall lies, clockwise from above. */
export function wallTile(joins: readonly number[], variant: number): Pixels {
  const [up, upRight, right, downRight, down, downLeft, left, upLeft] = joins;
  const around = [upLeft, up, upRight, left, 1, right, downLeft, down, downRight];
  const isWall = (x: number, y: number): boolean =>
    Boolean(around[3 * Math.min(2, (y >> 4) + 1) + (x >> 4) + 1]);
  const isTop = (x: number, y: number): boolean => isWall(x, y) && isWall(x, y + FACE);
  return new Pixels().fill((x, y) => {
    if (!isTop(x, y)) {
      const height = y - (16 - FACE);
      const course = Math.floor(height / 3);
      const along = x + 4 * course;
      if (height === FACE - 1 || !isWall(x - 1, y) || !isWall(x + 1, y)) return ROCK[1];
      if (height % 3 === 2 || along % 8 === 7) return stone[1];
      if (variant === 1 && height < 7 * tilingNoise(x, 0, 3) + 2 && x > 2 && x < 13) return teal[3];
      return tone(stone, 2 + Number(height % 3 === 0 && hash(along >> 3, course, variant) < 0.8));
    }
    const edge = [1, 2, 3, 4].find((step) =>
      [-step, 0, step].some((dx) => [-step, 0, step].some((dy) => !isTop(x + dx, y + dy))),
    );
    if (edge === 1) return isTop(x, y + 1) ? ROCK[1] : stone[4];
    if (edge === 4) return ROCK[1];
    if (edge) return (x & 7) === 5 || (y & 7) === 1 ? stone[2] : stone[3];
    return tone(ROCK, 2.5 + 1.6 * tilingNoise(x, y, 5 + variant));
  });
}

/** The frames of a fire in an iron bowl. */
export function brazierTiles(): Pixels[] {
  const bowl = sprite("0333333320 0122221110 .01111100. ...0110... ..022110.. .00000000.", stone);
  return animate((frame) => {
    const tile = new Pixels().ellipse(8.5, 14, 6, 2, SHADOW);
    const sway = (y: number): number => Math.sin(y * 0.9 + (frame * Math.PI) / 2) * (9 - y) * 0.16;
    tile.rect(3, 0, 10, 9, (x, y) => {
      const heat = (y + (frame & 1)) * 0.45 - Math.abs(x - 7.5 - sway(y));
      return heat < 0 ? undefined : heat < 0.9 ? red[3] : tone(straw, 2.5 + heat);
    });
    return tile.draw(bowl, 3, 9);
  });
}

/** The frames of a slime's hop. */
export function slimeTiles(): Pixels[] {
  return animate((frame) => {
    const [wide, high, lift] = [
      [6, 4.5, 0],
      [6.8, 3.8, 0],
      [5, 5.4, 1],
      [5.5, 4.8, 2],
    ][frame]! as [number, number, number];
    const middle = 14 - lift - high;
    const body = new Pixels()
      .ellipse(8, middle, wide, high, (x, y) => tone(grass, 5.2 - Math.hypot(x - 6, y - middle + 3) * 0.42))
      .draw(
        sprite("f..... ...... .0..0. .0..0.", grass, { f: plaster[5], 0: ROCK[0] }),
        5,
        Math.round(middle) - 3,
      )
      .outline(teal[0]);
    return new Pixels().ellipse(8, 14, 6, 2, SHADOW).draw(body, 0, 0);
  });
}

/** The frames of the pick's sweep, to the right. */
export function sweepTiles(): Pixels[] {
  return animate((frame) =>
    new Pixels().fill((x, y) => {
      const isInArc = Math.hypot(x - 4, y - 7.5) < 8.5 + frame && Math.hypot(x - frame * 1.5, y - 7.5) > 9;
      return isInArc && frame < 3 && y < 9 + frame * 5 ? tone(straw, 5 - frame * 0.4) : undefined;
    }),
  );
}

/** What a dug wall leaves. */
export const RUBBLE = new Pixels().draw(
  sprite(
    "..43........ .4321....32. ..11.....11. ......43.... 32...43321.. 11....2111.. ..........3. ...32.....1. ...11.......",
    stone,
  ),
  2,
  4,
);

/** An earlier visitor. */
export const BONES = new Pixels()
  .draw(
    sprite(
      ".5554...... 554443..... 5a4a43...54 .4443...54. .4.3..554.. .......4...",
      plaster,
      lettered("a", ROCK),
    ),
    2,
    6,
  )
  .outline(cobble[0]);
