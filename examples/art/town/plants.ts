import { RAMPS, type Ramp } from "../kit/palette.ts";
import { lettered, Pixels, sprite, TILE } from "../kit/pixels.ts";
import { prop, type Prop } from "../kit/prop.ts";

const { blossom, dirt, grass, oak, red, straw, water, wood } = RAMPS;

const GREENS = lettered("abcdef", oak);

/** A cabbage, for a crop row. */
export const CABBAGE = sprite(
  "...0000... .00455400. 0435554340 0534554240 0443442330 0344223320 .02333220. ..000000..",
  oak,
);

/** A pumpkin, for a crop row. */
export const PUMPKIN = sprite(
  "....ce.ee. ..11c11dc. .15434431. 1543544321 1443443321 1343433221 .12322221. ..111111..",
  red,
  GREENS,
);

/** Bulrushes for the water's edge. */
export const REEDS = prop(
  sprite(
    `
    ................
    .......2........
    ......321.......
    ...2..321.......
    ..321.211...2...
    ..321..e...321..
    ..211..d...211..
    ...e...d.f..e...
    .f.d.f.d.e..d.f.
    .e.d.e.c.d.ed.e.
    ..dc.d.c.d.dc.d.
    ..ccdc.cdc.ccd..
    ...bcc.bcb.bcc..
    ...bb..bb..bb...`,
    wood,
    GREENS,
  ),
  "o",
);

/** Lily pads, one in flower. */
export const LILIES = prop(
  new Pixels().draw(sprite(".4554.. 44443.3 3443333 s23322s .sssss.", grass, { s: water[0] }), 1, 2).draw(
    sprite("...w.... ..pwp... .4pyp44. 444p4433 34.33332 s2.3322s .s.ssss.", grass, {
      s: water[0],
      w: blossom[5],
      p: blossom[4],
      y: straw[4],
    }),
    7,
    7,
  ),
  "o",
);

/** A clump of flowers. */
export function flowers(petals: Ramp): Prop {
  const bloom = sprite(".55.. 5y44. .43.. ..c.d .dcc.", petals, { ...GREENS, y: straw[3] });
  return prop(new Pixels().draw(bloom, 1, 2).draw(bloom, 9, 1).draw(bloom, 5, 7).draw(bloom, 11, 9), "_");
}

/** A ridge of tilled soil with one plant to a tile. */
export function cropRow(plant: Pixels, length: number): Prop {
  const width = length * TILE;
  const art = new Pixels(width, TILE).rect(1, 2, width - 2, 13, (x, y) => {
    const isEnd = x === 1 || x === width - 2;
    if (y === 2 || y === 14) return isEnd || x % 8 === 3 ? undefined : dirt[y === 2 ? 2 : 0];
    if (y % 4 === 1) return (x + y) % 8 < 6 ? dirt[0] : dirt[1];
    return y % 4 === 2 && (x + y) % 4 < 2 ? dirt[2] : dirt[1];
  });
  for (let x = 3; x < width; x += TILE) art.draw(plant, x, 11 - plant.height);
  return prop(art, "_".repeat(length));
}
