import { countCorners, coverage, type Corners } from "../kit/corners.ts";
import { hash, roll } from "../kit/noise.ts";
import { RAMPS, tone } from "../kit/palette.ts";
import { Pixels, sprite, TILE } from "../kit/pixels.ts";

const { grass, dirt, cobble } = RAMPS;

const TUFT = sprite("..4.. 4.4.4 2.2.2 .222.", grass);
const BLADES = sprite("2..2 .2.2", grass);
const GLINT = sprite("4.4 .4.", grass);
const DARK_TUFT = sprite("..3.. 3.3.3 1.1.1 .111.", grass);
const PEBBLE = sprite("54. 442 .22", dirt);

/** Rows of cobbles: top, height and joints. A stone that crosses a tile's border is centred on it. */
const COURSES = [
  { top: 0, height: 5, joints: [0, 6, 11, 16] },
  { top: 5, height: 6, joints: [-3, 3, 8, 13, 19] },
  { top: 11, height: 5, joints: [0, 5, 10, 16] },
];

/** A tile of grass. Variant 0 is the plainest, for use under the edges of other terrain. */
export function grassTile(variant: number): Pixels {
  const tile = new Pixels().fill(grass[3]).draw(GLINT, 2, 3).draw(GLINT, 10, 11);
  const spot = (key: number): number => 1 + roll(5, variant, key);
  if (variant % 3 !== 0) tile.draw(TUFT, spot(0) + 5, spot(1));
  if (variant > 1) tile.draw(BLADES, spot(2), spot(3) + 7);
  return tile;
}

/** Paints the darker grass that grows under trees. */
export function paintUndergrowth(tile: Pixels, corners: Corners): void {
  const cover = coverage(corners, 0.4, 3);
  // Offsetting each column of pixels frays the edge into blades.
  tile.fill((x, y) => (cover(x, y + (x % 2) * 2 - 1) > 0.5 ? grass[2] : undefined));
  if (cover(4, 5) > 0.6) tile.draw(DARK_TUFT, 2, 3);
  if (cover(11, 12) > 0.6) tile.draw(sprite("1.1 .1.", grass), 10, 11);
}

/** Paints a dirt path, sunk a little below the grass. */
export function paintDirt(tile: Pixels, corners: Corners, variant: number): void {
  const isStraight = countCorners(corners) === 2;
  const cover = coverage(corners, 0.26, 11, isStraight ? 0.26 * (variant % 2) - 0.1 : 0);
  const isDirt = (x: number, y: number): boolean => cover(x, y) + (x % 2) * 0.05 > 0.55;
  tile.fill((x, y) => {
    if (!isDirt(x, y)) {
      if (isDirt(x, y + 1) || isDirt(x + 1, y)) return grass[2];
      return isDirt(x, y - 1) || isDirt(x - 1, y) ? grass[4] : undefined;
    }
    if (!isDirt(x, y - 1) || !isDirt(x - 1, y)) return dirt[2];
    const grain = hash(x >> 1, y, 5);
    if (cover(x, y) < 0.62 + grain * 0.2) return dirt[3];
    return tone(dirt, grain < 0.06 ? 3 : 4);
  });
  if (countCorners(corners) === 4 && variant === 1) tile.draw(PEBBLE, 3, 9).draw(PEBBLE, 8, 6);
}

/** Paints cobbles, which thin out stone by stone towards the edge. */
export function paintCobbles(tile: Pixels, corners: Corners, variant: number): void {
  const cover = coverage(corners, 0.3, 8);
  const seed = countCorners(corners) === 4 ? variant % 4 : 0;
  for (const { top, height, joints } of COURSES) {
    joints.slice(0, -1).forEach((left, index) => {
      const width = (joints[index + 1] ?? TILE) - left;
      const isShared = left < 0 || left + width > TILE;
      const needed = isShared ? 0.7 : 0.42 + 0.55 * hash(left, top, 1);
      if (cover(left + width / 2 - 0.5, top + height / 2) < needed) return;
      const level = isShared || hash(left, top, seed) < 0.55 ? 3 : 4;
      tile.draw(cobblestone(width, height, level), left, top);
    });
  }
}

function cobblestone(width: number, height: number, level: number): Pixels {
  return new Pixels(width, height).fill((x, y) => {
    const isCorner = (x === 0 || x === width - 2) && (y === 0 || y === height - 2);
    if (x === width - 1) return y === 0 || y === height - 1 ? dirt[3] : cobble[2];
    if (y === height - 1) return x === 0 ? dirt[3] : cobble[2];
    if (isCorner) return y === 0 ? cobble[3] : cobble[2];
    return tone(cobble, y === 0 || (x === 0 && y === 1) ? level + 1 : level);
  });
}
