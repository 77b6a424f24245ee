import { RAMPS, SHADOW } from "./palette.ts";
import { lettered, Pixels, sprite } from "./pixels.ts";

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

/**
 * The hero's sheet. Its rows face down, left, right and up, and each is a walk of four frames, of which the first also
 * serves for standing. A last row holds the two frames of the marker that shows where the hero is going.
 */
export function heroSheet(): Pixels {
  const left = walk(LEFT);
  const rows = [walk(FRONT), left, left.map(mirrored), walk(BACK)].map((frames) => frames.map(withShadow));
  rows.push([marker(1), marker(2)]);
  const sheet = new Pixels(4 * WIDTH, rows.length * HEIGHT);
  rows.forEach((frames, row) =>
    frames.forEach((frame, column) => sheet.draw(frame, column * WIDTH, row * HEIGHT)),
  );
  return sheet;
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

function mirrored(art: Pixels): Pixels {
  return new Pixels(art.width, art.height).fill((x, y) => art.get(art.width - 1 - x, y));
}
