import { hash, tilingNoise } from "../kit/noise.ts";
import { type Ramp, RAMPS, tone } from "../kit/palette.ts";
import { animate, lettered, Pixels, sprite, TILE } from "../kit/pixels.ts";

const { plaster, red, stone, straw, teal, wood } = RAMPS;

const SAND: Ramp = ["#6b3440", "#a85a45", "#cf7f4c", "#e6a35c", "#f5c677", "#ffe7a8"];
const SANDSTONE: Ramp = ["#47202f", "#8a5150", "#b87f68", "#dba985", "#efcca0", "#fff0cc"];

/** A tile of sand, `left` pixels along its pattern. `depthAt` says how far a pixel is under the surface. */
export function sandTile(left: number, depthAt: (x: number, y: number) => number): Pixels {
  return new Pixels().fill((x, y) => {
    const depth = depthAt(x, y);
    if (depth < 0) return undefined;
    if (depth < 2) return SAND[5];
    const wavy = depth + 1.6 * Math.sin(((x + left) * Math.PI) / 16) + 2 * tilingNoise(x, y, 4);
    const stratum = [7, 20, 42].filter((bottom) => wavy > bottom).length;
    const isRipple = [13, 27, 35].includes(Math.round(wavy)) && hash((x + left) >> 2, y >> 2) < 0.6;
    const grain = hash(x + left, y, 7);
    return tone(SAND, 4 - stratum + (grain < 0.012 ? 1 : isRipple || grain > 0.988 ? -1 : 0));
  });
}

/** Two courses of masonry. `top` gives it a painted band, and `behind` puts it in shadow. */
export function masonry(variant: number, { top = false, behind = false }): Pixels {
  const tile = new Pixels().fill((x, y) => {
    const [across, down] = [(x + (y & 8)) & 15, y & 7];
    const isJoint = across === 15 || down === 7;
    const isWorn = hash(x >> 1, y, variant) < 0.09;
    if (behind) return isJoint || isWorn ? "#633848" : "#74444f";
    return tone(SANDSTONE, isJoint ? 1 : down === 0 ? 4 : isWorn ? 2 : 3);
  });
  if (!top) return tile;
  return tile.rect(0, 0, TILE, 8, (x, y) =>
    y < 2 || y > 5
      ? tone(SANDSTONE, [5, 4][y] ?? (y === 6 ? 4 : 1))
      : tone(teal, Math.abs((x & 7) - 3.5) < y - 1.5 ? 4 : 2),
  );
}

/** A cracked block of clay, which breaks. */
export const CRACKED = new Pixels()
  .fill((x, y) => tone(red, x === 15 || y === 15 ? 0 : x === 0 || y === 0 ? 5 : x > 13 || y > 13 ? 2 : 3))
  .draw(
    sprite(
      `
      .......04...... .......04...... ......04....... ......04....00. .......04.0044. .......00044...
      ......044...... 00...04........ 4400004........ ..44404........ ......04....... .......004.....
      ........404.... .........04.... ........04.....`,
      red,
    ),
    0,
    0,
  );

/** A striped awning, to jump through and stand on. */
export const AWNING = new Pixels().fill((x, y) => {
  if (y < 2) return tone(wood, 4 - 3 * y);
  const hem = x % 4 === 0 || x % 4 === 3 ? 6 : 7;
  return y > hem ? undefined : tone(x & 4 ? plaster : teal, (x & 4 ? 5 : 4) - (y === 2 || y === hem ? 2 : 0));
});

/** How many pixels high the spikes are. */
export const SPIKE_HEIGHT = 8;

/** A row of spikes. */
export const SPIKES = new Pixels()
  .rect(0, 6, TILE, 10, (x, y) => {
    const across = (x % 8) - 3.5;
    return Math.abs(across) < (y - 3) / 4 ? tone(stone, across < 0 ? 5 : 2) : undefined;
  })
  .outline(stone[0]);

/** The top, the middle or the foot of a column. */
export function column(part: "top" | "middle" | "foot"): Pixels {
  const tile = new Pixels().rect(2, 0, 12, TILE, (x) =>
    tone(SANDSTONE, [1, 4, 5, 4, 3, 4, 3, 2, 3, 2, 2, 0][x - 2]!),
  );
  const cap = sprite(
    "1555554444443330 1444443333332220 .11111111111000. ..bddddcccbbba.. ..bcccbbbbbbaa..",
    SANDSTONE,
    lettered("_abcd", teal),
  );
  if (part === "top") tile.draw(cap, 0, 0);
  return part === "foot" ? tile.draw(cap.crop(0, 0, TILE, 3), 0, 13) : tile;
}

/** The frames of a coin that spins. */
export function coinTiles(): Pixels[] {
  return animate((frame) => {
    const radius = [4.5, 3.2, 1.4, 3.2][frame]!;
    return new Pixels()
      .ellipse(8, 8, radius, 5, (x, y) => tone(straw, x + y < 15 ? 5 : 3))
      .ellipse(8, 8, radius - 1.4, 3.5, (x, y) => tone(straw, x + y < 13 ? 3 : 4))
      .outline(straw[0]);
  });
}

/** The frames of the flag, which is shown at the top of its pole. */
export function flagTiles(): Pixels[] {
  return animate((frame) =>
    new Pixels()
      .fill((x, y) => {
        const phase = x / 2 - (frame * Math.PI) / 2;
        const away = Math.abs(y - 8 - (Math.sin(phase) * x) / 10);
        return x > 2 && x < 15 && away < 6.2 - x / 3 ? tone(teal, Math.cos(phase) > 0 ? 4 : 3) : undefined;
      })
      .outline(teal[0])
      .draw(POLE, 0, 2)
      .draw(sprite("454 543 232", straw), 0, 0),
  );
}

/** A length of flagpole. */
export const POLE = new Pixels().rect(0, 0, 3, TILE, (x) => tone(wood, [1, 4, 0][x]!));

/** What lies on the sand. */
export const SCRUB = [
  sprite(
    "....43.... ...4321... 43.4321... 42.4321.42 4324321.32 .333322321 ...432111. ...4321... ...4321... ...3221...",
    RAMPS.oak,
  ),
  sprite("...4...3.. 3..3..3... .3.3.42..3 ..2.22..2. ..12121.1.", straw),
  sprite("..4443..... .454332.... 4433322.43. 33222114321", SANDSTONE),
].map((art) => new Pixels().draw(art, 3, TILE - art.height));

/** A palm of three tiles by four. */
export function palm(): Pixels {
  const tree = new Pixels(3 * TILE, 4 * TILE);
  for (let y = 16; y < 64; y++) {
    const left = Math.round(20 + 4 * ((64 - y) / 48) ** 2);
    tree.rect(left, y, y > 54 ? 5 : 4, 1, (x) => tone(wood, (x > left + 1 ? 2 : 4) - Number(y % 4 === 0)));
  }
  for (const [reach, rise, light] of [
    [-14, 2, 2],
    [13, 0, 2],
    [-22, 12, 3],
    [19, 13, 3],
    [-15, 24, 4],
    [14, 25, 4],
  ] as const)
    for (let along = 0; along <= 1; along += 0.02) {
      const x = Math.round(25 + reach * along);
      const y = Math.round(16 - rise * 1.5 * along + (13 + rise * 0.7) * along ** 2);
      const fringe = Math.round(1 + (x & 1 ? 4 : 2.5) * Math.sin(Math.PI * along));
      tree.rect(x, y, 1, fringe, (_, down) =>
        tone(RAMPS.oak, light + (down === y ? 1 : down > y + 2 ? -1 : 0)),
      );
    }
  return tree.outline(RAMPS.oak[0]);
}
