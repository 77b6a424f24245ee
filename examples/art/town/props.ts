import { RAMPS, SHADOW } from "../kit/palette.ts";
import { lettered, Pixels, sprite } from "../kit/pixels.ts";
import { prop, smallProp } from "../kit/prop.ts";

const { oak, red, stone, straw, wood } = RAMPS;

const METALS = { ...lettered("abcdef", stone), y: straw[3], Y: straw[5], g: straw[4] };

/** A barrel with iron hoops. */
export const BARREL = smallProp(
  sprite(
    `
    ...000000...
    .0054444300.
    052232232230
    053343343320
    025544443210
    0d343323221a
    03eedddccb10
    045343322210
    045343322210
    0d434332221a
    03eedddccb10
    .0333222110.
    ..00000000..`,
    wood,
    METALS,
  ),
);

/** A crate of apples. */
export const CRATE = smallProp(
  sprite(
    `
    ...qq.qq.qq..
    .0qtsqtsqtsq0
    04qsrqsrqsrq0
    0qtsqtsgtsq30
    04srqsrqsrq30
    0555555444430
    0311111111120
    0434444333220
    0422222222120
    0434444333220
    0322222222110
    .00000000000.`,
    wood,
    { ...lettered("pqrstu", red), t: red[5], g: oak[4] },
  ),
);

/** A treasure chest. */
export const CHEST = smallProp(
  sprite(
    `
    ..0000000000..
    .0Yg444444gy0.
    03Yg444433gy20
    03gy333333gy20
    02gy222222yy10
    0gggggYYgggyy0
    000000g0y00000
    03gy33gyy2gy10
    03gy333222gy10
    02yy222222yy10
    00000000000000`,
    red,
    METALS,
  ),
);

/** The same chest, open and empty. */
export const OPEN_CHEST = smallProp(
  sprite(
    `
    .000000000000.
    0Yggggggggggy0
    0g1111111111y0
    0g2211112222y0
    0g2222222222y0
    0yyyyyyyyyyyy0
    0g0000000000y0
    0g0011111100y0
    0gggggYYgggyy0
    03gy33gyy2gy10
    03gy333222gy10
    02yy222222yy10
    00000000000000`,
    red,
    METALS,
  ),
);

/** A signpost that points over the bridge. */
export const SIGNPOST = smallProp(
  sprite(
    `
    .....000......
    00000043000...
    055555555540..
    0411411141440.
    04444444444440
    0411141144330.
    033333333330..
    00000110000...
    ....0210......
    ....0320......
    ....0420......
    ....0320......
    .....00.......`,
  ),
);

/** A mossy boulder. */
export const ROCK = smallProp(
  sprite(
    `
    ....11111.....
    ..11gg54411...
    .1ggGg444331..
    .1gG54443321..
    1454444332221.
    14344332222110
    13333232211210
    02332222121110
    .002211111100.
    ...00000000...`,
    stone,
    { g: oak[4], G: oak[3] },
  ),
);

/** A street lamp, two tiles tall. */
export const LAMP_POST = prop(
  new Pixels(16, 32).ellipse(10, 29.5, 6, 2.5, SHADOW).draw(
    sprite(
      `
      ....00....
      ...0320...
      ..032210..
      .03222110.
      0000000000
      .0gYYYgy0.
      .0YYYYYg0.
      .0gYYYgy0.
      ..0gYgy0..
      ..000000..
      ...0210...
      ${"....20.... ".repeat(10)}
      ...0310...
      ...0210...
      ...0210...
      ..032110..
      ..000000..`,
      stone,
      METALS,
    ),
    3,
    5,
  ),
  "^ +",
);
