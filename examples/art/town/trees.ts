import { hash, roll } from "../kit/noise.ts";
import { RAMPS, tone, type Ramp } from "../kit/palette.ts";
import { Pixels, sprite, textRows } from "../kit/pixels.ts";
import { ovalShadow, prop, smallProp, type Prop } from "../kit/prop.ts";

/** A ball of leaves: centre and radius. A crown lists them from back to front. */
type Clump = readonly [x: number, y: number, radius: number];

const TRUNK = sprite(`
  ...011110...
  ...011110...
  ...012110...
  ...023210...
  ...033210...
  ...043220...
  ...043120...
  ..03432210..
  .0342322210.
  033203201210
  .000.00.000.`);

/** A sprig of leaves, as tones relative to the light that falls on it: 1 is that light itself. */
const SPRIG = textRows(".22. 2211 1110 .00.");

const SMALL_CROWN: Clump[] = [
  [16, 12, 8],
  [9, 16, 6.5],
  [23, 16, 6.5],
  [16, 29, 7],
  [24, 25, 6.5],
  [8, 25, 6.5],
  [15, 20, 7.5],
];

const LARGE_CROWN: Clump[] = [
  [24, 35, 12],
  [28, 13, 9],
  [17, 14, 9],
  [37, 22, 8],
  [10, 24, 8],
  [35, 40, 8],
  [13, 40, 8],
  [39, 32, 7.5],
  [9, 33, 7.5],
  [24, 41, 8],
  [29, 29, 9],
  [19, 26, 9],
];

/** A round tree, two tiles wide. */
export function roundTree(leaves: Ramp): Prop {
  const art = new Pixels(32, 48).draw(TRUNK, 10, 35).draw(foliage(32, 40, SMALL_CROWN, leaves), 0, 0);
  return prop(art, "^^ ^^ ##", ovalShadow(18, 42, 14, 6));
}

/** A spreading tree, three tiles wide. */
export function greatTree(leaves: Ramp): Prop {
  const art = new Pixels(48, 64).draw(TRUNK, 15, 49).draw(TRUNK, 21, 49).draw(TRUNK, 18, 51);
  art.draw(foliage(48, 54, LARGE_CROWN, leaves), 0, 1);
  return prop(art, "^^^ ^^^ ^^^ o#o", ovalShadow(27, 56, 21, 8));
}

/** A fir, two tiles wide. */
export function firTree(): Prop {
  const crown = new Pixels(32, 48);
  for (const [top, height, radius] of [
    [21, 18, 15],
    [14, 16, 13],
    [7, 14, 10],
    [1, 11, 6],
  ] as const) {
    crown.draw(firTier(height, radius), 0, top);
  }
  const art = new Pixels(32, 48).draw(TRUNK, 10, 36).draw(crown.outline(RAMPS.pine[0]), 0, 0);
  return prop(art, "^^ ^^ ##", ovalShadow(18, 42, 14, 6));
}

/** A bush, in flower if given a ramp for the petals. */
export function bush(petals?: Ramp): Prop {
  const clumps: Clump[] = [
    [8, 7, 5],
    [10.5, 9, 4],
    [5.5, 9, 4],
  ];
  const art = foliage(16, 15, clumps, RAMPS.oak, 0.7);
  if (petals) {
    const bloom = sprite("54 43", petals);
    art.draw(bloom, 6, 3).draw(bloom, 10, 6).draw(bloom, 3, 8).draw(bloom, 8, 10);
  }
  return smallProp(art);
}

function foliage(width: number, height: number, clumps: Clump[], leaves: Ramp, lift = 0): Pixels {
  const art = new Pixels(width, height);
  for (const [centerX, centerY, radius] of clumps) {
    const lightAt = (x: number, y: number): number => {
      const onClump = (0.55 * (centerX - x) + (centerY - y)) / radius;
      const onCrown = 0.8 - (0.6 * x) / width - y / height;
      return Math.max(1, 2.75 + lift + 1.3 * onClump + 2 * onCrown);
    };
    art.ellipse(centerX, centerY + 0.5, radius, radius, (x, y) =>
      tone(leaves, Math.max(1, lightAt(x, y) - 1)),
    );
    // Each sprig is lit as a whole, which breaks up the bands of a shaded ball.
    for (let y = height; y > 0; y -= 3) {
      for (let column = (y % 2) * 2; column < width; column += 4) {
        const x = column + roll(2, column, y, centerX);
        if (Math.hypot(x - centerX, y - centerY) > radius - 0.8) continue;
        art.draw(sprig(leaves, lightAt(x, y) + 0.6 * hash(x, y) - 0.3), x - 2, y - 2);
      }
    }
  }
  return art.outline(leaves[0]);
}

function sprig(leaves: Ramp, light: number): Pixels {
  return new Pixels(4, 4).fill((x, y) => {
    const relief = Number(SPRIG[y]?.[x]) - 1;
    return Number.isNaN(relief) ? undefined : tone(leaves, Math.max(1, light + 0.6 * relief));
  });
}

function firTier(height: number, radius: number): Pixels {
  return new Pixels(32, height + 5).fill((x, y) => {
    const side = (x - 15.5) / radius;
    const spray = Math.abs((Math.round(((x - 15.5) * (height + 8)) / (y + 8) + 40.5) % 5) - 2);
    const hem = height + 2 - 3 * side * side - spray;
    if (Math.abs(side) > Math.min(1, ((y + 1) / (height - 2)) ** 1.1) || y > hem + 1) return undefined;
    if (y > hem - 1) return RAMPS.pine[1];
    const level = 1.7 + (1.9 * y) / height - 1.5 * side - 0.45 * spray + (radius < 12 ? 0.8 : 0.3);
    return tone(RAMPS.pine, Math.max(1, level));
  });
}
