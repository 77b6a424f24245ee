import { hash, tilingNoise } from "../kit/noise.ts";
import { type Color, type Ramp, RAMPS, tone } from "../kit/palette.ts";
import { animate, lettered, Pixels, sprite, TILE } from "../kit/pixels.ts";

const { blossom, dirt, stone, straw, teal, water, wood } = RAMPS;

const ROCK: Ramp = ["#14122a", "#211f3c", "#322f52", "#474569", "#636386", "#8587a5"];

/** Stones of a wall that repeats every 32 pixels: how lit a pixel is, from -1 in a crack to 1 on a top edge. */
function relief(x: number, y: number, seed: number): number {
  const seeds = [-1, 0, 1]
    .flatMap((down) => [-1, 0, 1].map((across) => [(x >> 3) + across, (y >> 3) + down] as const))
    .map(([column, row]) => {
      const jitter = (axis: number): number => 1 + 6 * hash(column & 3, row & 3, seed, axis);
      const [dx, dy] = [x - column * 8 - jitter(0), y - row * 8 - jitter(1)];
      return { distance: Math.hypot(dx, dy * 1.2), light: -dx - 2 * dy };
    })
    .toSorted((a, b) => a.distance - b.distance);
  const gap = seeds[1]!.distance - seeds[0]!.distance;
  return gap < 1 ? -1 : Number(gap < 3 && seeds[0]!.light > 2);
}

/** A tile of rock, at a place in the pattern. `isRock` is asked about pixels round it too, and decides its edges. */
export function rockTile(left: number, top: number, isRock: (x: number, y: number) => boolean): Pixels {
  return new Pixels().fill((x, y) => {
    if (!isRock(x, y)) return !isRock(x, y + 1) || hash(x + left, 3) > 0.3 ? undefined : teal[4];
    const reach = (dx: number, dy: number): number =>
      [1, 2, 3, 4, 5, 6, 7, 8, 9].find((step) => !isRock(x + dx * step, y + dy * step)) ?? 99;
    const moss = reach(0, -1) - Math.floor(hash((x + left) >> 1, 9) * 3);
    if (moss < 4) return moss === 3 ? ROCK[0] : tone(teal, reach(0, -1) === 1 ? 5 : 4 - Math.max(0, moss));
    const edge = Math.min(reach(0, 1), reach(1, 0), reach(-1, 0));
    const depth = Math.min(edge, reach(0, -1) - 2) + 5 * tilingNoise(x, y, 2);
    const lit = relief(x + left, y + top, 1);
    return edge === 1
      ? ROCK[0]
      : depth < 7
        ? tone(ROCK, 3 + lit * 1.4)
        : tone(ROCK, 1 + Math.max(-0.6, lit * 0.6));
  });
}

/** A block of soft earth, which looks whole whatever is dug from beside it. */
export function earthTile(variant: number): Pixels {
  const tile = new Pixels().fill((x, y) => {
    const [across, down] = [Math.min(x, 15 - x), Math.min(y, 15 - y)];
    if (x === 15 || y === 15 || across + down < 2) return dirt[0];
    if (y <= 1 || x === 0) return tone(dirt, hash(x >> 1, y, variant) < 0.75 ? 2 : 1);
    return tone(dirt, hash(x >> 1, y, variant, 1) < (y > 11 ? 0.3 : 0.08) ? 0 : 1);
  });
  const pebble = variant === 2 ? sprite("54. 432 .2.", straw) : sprite("32. 221 .00", dirt);
  return tile.draw(pebble, 3 + variant * 3, 4 + ((variant * 5) % 6));
}

/** A plank to jump through. */
export const PLANK = sprite(`
  0000000000000000 4555545555545554 3433334433333342 2222122222122221 0000000000000000
  ......0320...... ......0210...... .......00.......`);

/** The frames of water, at its surface or under it. */
export function waterTiles(surface: boolean): Pixels[] {
  return animate((frame) =>
    new Pixels().fill((x, y) => {
      const below = surface ? y - Math.round(2 + Math.sin(((x + frame * 4) * Math.PI) / 8)) : 9;
      const isBubble = !surface && x === 5 + (frame & 1) && y === 13 - frame * 4;
      return below < 0
        ? undefined
        : below === 0 || isBubble
          ? `${water[5]}e0`
          : `${tone(water, below < 3 ? 4 : 2)}88`;
    }),
  );
}

/** The frames of a gem that bobs and glints. */
export function gemTiles(): Pixels[] {
  const gem = sprite("..554433.. .55544332. 4554443321 .44333221. ..433221.. ...3321... ....21....", blossom);
  return animate((frame) => {
    const tile = new Pixels().draw(gem, 3, 4 + [0, 1, 2, 1][frame]!).outline(blossom[0]);
    return frame === 1 ? tile.draw(sprite(".5. 555 .5.", RAMPS.plaster), 2, 3) : tile;
  });
}

/** What grows on floors. */
export const SPROUTS = [
  sprite(
    "...4554..... .45544443... 4544534432.. .22222221... ....ed...45. ....dc..4443 ....dc...d.. ....cb...c..",
    water,
    lettered("abcdef", RAMPS.plaster),
  ),
  sprite("....5..... ...543.... ...543..5. 5..542.543 43.432.432 432432432. .3232232..", RAMPS.plum),
  sprite("...4....... .4.3..4.... .3.3.43..4. ..33.3..3.. ..232.3.2..", teal),
].map((art) => new Pixels().draw(art, 2, TILE - art.height));

/** What hangs from ceilings. */
export const HANGINGS = [
  sprite(
    "043332100432100 .043210..03210. .03321....0210. ..0321.....00.. ..0320......... ...020......... ...00..........",
    ROCK,
  ),
  sprite("2..3...2. 3..2...3. 23.3..32. .2.43..3. .3.2...4. .4.3..... ...32.... ...2..... ...4.....", teal),
].map((art) => new Pixels().draw(art, 0, 0));

/** A lantern on a post, where the hero starts. */
export const LANTERN = new Pixels().draw(
  sprite(
    "..000.. .0bab0. 0000000 0yYYYy0 0yYYYy0 0gyYyg0 .00000. ..030.. ..020.. ..030.. ..020.. .03210.",
    wood,
    {
      ...lettered("ab", stone),
      g: straw[3],
      y: straw[4],
      Y: straw[5],
    },
  ),
  4,
  4,
);

/** Pillars and hanging rock, for a picture that repeats both ways. With no `behind`, the rest is clear. */
export function backdrop(seed: number, body: Color, rim: Color, behind?: Color): Pixels {
  const side = 256;
  const wave = (turns: number, at: number, key: number): number =>
    Math.sin((2 * Math.PI * turns * at) / side + 7 * hash(seed, key));
  const spikes = (x: number, key: number): number =>
    Math.max(0, (0.5 + hash(x >> 4, seed, key) * 3) * (8 - Math.abs((x & 15) - 7.5)));
  const isRock = (x: number, y: number): boolean => {
    const fromShelf = ((y + 10 * wave(1, x, 0) + 4 * wave(5, x, 1) + side * 1.5) % side) - side / 2;
    const away = Math.abs(fromShelf);
    const pillar = wave(2, x + 3 * wave(6, y, 2), 3) + 0.5 * wave(3, x, 4) > 0.45 + away / 260;
    return pillar || away < 52 + spikes(x & (side - 1), Number(fromShelf > 0)) * (fromShelf > 0 ? 1.3 : 0.6);
  };
  return new Pixels(side, side).fill((x, y) =>
    !isRock(x, y) ? behind : isRock(x - 1, y - 1) && isRock(x - 2, y - 1) ? body : rim,
  );
}
