import { RAMPS, type Ramp } from "../kit/palette.ts";
import { animate, lettered, Pixels, sprite } from "../kit/pixels.ts";
import { prop } from "../kit/prop.ts";

const { blossom, blue, oak, plaster, stone, straw, wood } = RAMPS;

const GLASS = { a: blue[3], b: blue[4], c: blue[5] };
const LAMPLIGHT = { a: straw[3], b: straw[4], c: straw[5] };

const PANES = `
  00000000
  0aa1aaa0
  0cc1ccb0
  0cb1cbb0
  01111110
  0cb1bbb0
  0bb1bba0
  00000000
  55444443`;

/** A window lit from inside. */
export const LIT_WINDOW = sprite(PANES, wood, LAMPLIGHT);

/** The same window with no light in it. */
export const DARK_WINDOW = sprite(PANES, wood, GLASS);

/** A round window for a gable. */
export const ATTIC_WINDOW = sprite(
  "..1111.. .1aa2a1. 1acb2bb1 12222221 1bbb2cb1 1bcb2bb1 .1bb2b1. ..1111..",
  wood,
  LAMPLIGHT,
);

/** A box of flowers to hang under a window. */
export const WINDOW_BOX = sprite(".pg.wg.pg. gPpgGwgPpg GgGpGgGGgG 1444444431 .12222221.", wood, {
  g: oak[4],
  G: oak[2],
  p: blossom[3],
  P: blossom[2],
  w: plaster[5],
});

/** Crossed timbers for a blank panel of wall. */
export const CROSS_BRACE = new Pixels(9, 18).fill((x, y) => {
  const step = y >> 1;
  if (x === step || x === 8 - step) return wood[2];
  return x === step + 1 || x === 9 - step ? wood[1] : undefined;
});

/** A stone chimney stack. */
export const CHIMNEY = sprite(
  `
  .00000000.
  0554444430
  0500000030
  0410000130
  0554444320
  0222221110
  .03322110.
  .04424320.
  .04323220.
  .02222110.
  .04442320.
  .03332210.
  .00000000.`,
  stone,
);

/** A tankard on a board, hanging from a bracket. */
export const INN_SIGN = sprite(
  `
  00000000000000
  ..0........0..
  .000000000000.
  05444444444430
  04111wwww11120
  0411wwwwww1120
  0411yYYwYww120
  0411yYYYY1w120
  0411yYYYYww120
  0411yyyyy11120
  03222222222220
  .000000000000.`,
  wood,
  { w: plaster[5], y: straw[3], Y: straw[4] },
);

/** Puffs that rise from a chimney in the cell below. */
export const SMOKE = prop(
  animate((frame) => {
    const art = new Pixels();
    for (const age of [frame + 4, frame]) {
      const [x, y] = [8 + (age * age) / 10, 14 - age * 1.6];
      const radius = age < 6 ? 2 + age * 0.35 : 8.8 - age;
      art.ellipse(x, y, radius + 0.6, radius, age < 5 ? "#c3c8d9d9" : "#c3c8d980");
      art.ellipse(x - 0.7, y - 0.8, radius - 0.3, radius - 0.8, age < 5 ? "#fffaeae6" : "#fffaea99");
    }
    return art;
  }),
  "^",
);

/** A window between painted shutters. */
export function shutteredWindow(paint: Ramp): Pixels {
  const shutter = sprite("111 431 321 431 321 431 321 111", paint);
  return new Pixels(14, 9).draw(shutter, 0, 0).draw(shutter, 11, 0).draw(DARK_WINDOW, 3, 0);
}

/** An arched plank door in a stone surround, one tile wide. */
export function door(paint: Ramp): Pixels {
  const art = `
    ....bbbbbbbb....
    ..bbffdffdfebb..
    .bfee000000edeb.
    .bed01111110ddb.
    bfe0122122110edb
    bdd0232332320ccb
    bfe0342432430edb
    bee0342432430edb
    bdd0111132430ccb
    bfe0342432430edb
    bee0342432yy0edb
    bdd0342432YY0ccb
    bfe0342432430edb
    bee0111132430edb
    bdd0332332330ccb
    bed0221221220dcb
    bffffffffffffeeb
    bccccccccccccccb`;
  return sprite(art, paint, { ...lettered("abcdef", stone), y: straw[5], Y: straw[2] });
}
