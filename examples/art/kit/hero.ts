import { type Color, type Ramp, RAMPS, SHADOW, tone } from "./palette.ts";
import { lettered, mirrored, Pixels, sheetOf, sprite } from "./pixels.ts";

const WIDTH = 16;
const HEIGHT = 24;

/** Digits are hair, `A` to `F` the tunic, `G` to `L` the scarf and `M` to `R` leather. */
const LEGEND = {
  ...lettered("ABCDEF", RAMPS.blue),
  ...lettered("GHIJKL", RAMPS.red),
  ...lettered("MNOPQR", RAMPS.wood),
  s: RAMPS.plaster[4],
  t: RAMPS.red[5],
  c: RAMPS.blossom[4],
  e: RAMPS.blue[0],
  y: RAMPS.straw[4],
};

/** The hero from one side: a head, and a body that stands, or strides with one foot or the other. */
interface View {
  readonly head: Pixels;
  readonly standing: Pixels;
  readonly strides: readonly [Pixels, Pixels];
}

const FRONT: View = {
  head: part(`
    .....43.3...
    ...3444332..
    ..345543332.
    .34544333322
    334433333221
    333323332221
    232t22t2t221
    22sesssset11
    .tsessssest.
    ..csssssstc.`),
  standing: part(`
    ..IJKKJJIH..
    .DEDIJJICCB.
    .ECEEDICCBC.
    .DCEDDHCCBC.
    .stOOyyNNtt.
    ..DDDDCCCB..
    ...BB..BA...
    ...PO..ON...
    ...ON..NN...`),
  strides: [
    part(`
      ..IJKKJJIH..
      .DEDIJJICCB.
      .stEEDICCCB.
      ...EDDHCCCC.
      ...OOyyNNtt.
      ..DDDDCCCB..
      ...BB..NN...
      ...PO.......
      ...ON.......`),
    part(`
      ..IJKKJJIH..
      .DEDIJJICCB.
      .ECEEDICCtt.
      .DCEDDHCC...
      .stOOyyNN...
      ..DDDDCCCB..
      ...ON..BA...
      .......PO...
      .......ON...`),
  ],
};

const BACK: View = {
  head: part(`
    ...4.43.....
    ..3444332...
    .345543332..
    34544433332.
    344433333221
    334333323221
    233332322221
    223232222121
    .t22221211t.
    ..12121111..`),
  standing: part(`
    ..IJJJJIIH..
    .DEDDJIHCCB.
    .ECEEJICCBC.
    .DCEDDICCBC.
    .stOOOONNtt.
    ..DDDDCCCB..
    ...BB..BA...
    ...ON..ON...
    ...NN..NN...`),
  strides: [
    part(`
      ..IJJJJIIH..
      .DEDDJIHCCB.
      .stEEJICCCB.
      ...EDDICCCC.
      ...OOOONNtt.
      ..DDDDCCCB..
      ...BB..NN...
      ...ON.......
      ...NN.......`),
    part(`
      ..IJJJJIIH..
      .DEDDJIHCCB.
      .ECEEJICCtt.
      .DCEDIDCC...
      .stOOOONN...
      ..DDDDCCCB..
      ...ON..BA...
      .......ON...
      .......NN...`),
  ],
};

const LEFT: View = {
  head: part(`
    ....4.43....
    ..3444433...
    .345544333..
    34444333332.
    443333333221
    .32323332221
    .2t2t2322221
    .ssess2t2211
    .ssessst211.
    ..sscstt11..`),
  standing: part(`
    ...JKJJIIH..
    ...IDEECHI..
    ...DCEDBBI..
    ...DCDDBB...
    ...yNstNN...
    ...DDDCCB...
    ....BBBA....
    ....POON....
    ...POONN....`),
  strides: [
    part(`
      ...JKJJIIHJ.
      ...IDDEECHIJ
      ...DDCCEDB..
      ..tDDDCBst..
      ...yOOONN...
      ..DDDDCCBB..
      ..BBB..BANN.
      .POO.....NN.
      .OON........`),
    part(`
      ...JKJJIIH.J
      ...IEECCBIJ.
      ..EEDCCCB...
      .stCCDCCBt..
      ...yOOONN...
      ..DDDDCCBB..
      ..BBA..BBPO.
      .ONN.....ON.
      .NNN........`),
  ],
};

/** The ramps of someone's hair, tunic and scarf. */
export type Outfit = readonly [Ramp, Ramp, Ramp];

const HERO: Outfit = [RAMPS.maple, RAMPS.blue, RAMPS.red];

/**
 * The hero's sheet. Its rows face down, left, right and up, and each is a walk of four frames, of which the first also
 * serves for standing. Then come a walk to the right with no shadow, and the marker that shows where the hero is going.
 */
export function heroSheet(): Pixels {
  return sheetOf([...walks(HERO), ...walk(LEFT).map(mirrored), marker(1), marker(2)], 4);
}

/** The first four rows of the hero's sheet, for each of some outfits. */
export function folkSheet(outfits: readonly Outfit[]): Pixels {
  return sheetOf(outfits.flatMap(walks), 4);
}

function walks(outfit: Outfit): Pixels[] {
  const left = walk(LEFT);
  return [walk(FRONT), left, left.map(mirrored), walk(BACK)]
    .flat()
    .map((frame) => withShadow(dressed(frame, outfit)));
}

function walk({ head, standing, strides }: View): Pixels[] {
  // The head dips in each stride.
  const pose = (body: Pixels, dip: number): Pixels =>
    new Pixels(WIDTH, HEIGHT)
      .draw(body, 2, 12 + dip)
      .draw(head, 2, 2 + dip)
      .outline(RAMPS.wood[0]);
  return strides.flatMap((stride) => [pose(standing, 0), pose(stride, 1)]);
}

function withShadow(figure: Pixels): Pixels {
  return new Pixels(WIDTH, HEIGHT)
    .ellipse(8.5, 21, 7.5, 3, `${SHADOW.slice(0, 7)}2c`)
    .ellipse(8.5, 21, 6, 2.3, SHADOW)
    .draw(figure, 0, 0);
}

/** Four corners round the cell that the foot of a frame covers. */
function marker(inset: number): Pixels {
  const corner = sprite("555 54. 5..", RAMPS.straw);
  const quarter = new Pixels(8, 8).draw(corner, inset, inset);
  return new Pixels(WIDTH, HEIGHT)
    .rect(0, 8, 16, 16, (x, y) => quarter.get(Math.min(x, 15 - x), Math.min(y - 8, 23 - y)))
    .outline(RAMPS.straw[0]);
}

function part(text: string): Pixels {
  return sprite(text, RAMPS.maple, LEGEND);
}

function dressed(figure: Pixels, [hair, tunic, scarf]: Outfit): Pixels {
  const swaps = new Map<Color | undefined, Color>();
  for (const [from, to] of [
    [RAMPS.maple, hair],
    [RAMPS.blue, tunic],
    [RAMPS.red, scarf],
  ] as const)
    // The ends of these ramps are also eyes and skin.
    for (let level = 1; level < 6; level++)
      if (from !== RAMPS.red || level < 5) swaps.set(from[level], tone(to, level));
  return new Pixels(WIDTH, HEIGHT).fill((x, y) => swaps.get(figure.get(x, y)) ?? figure.get(x, y));
}
