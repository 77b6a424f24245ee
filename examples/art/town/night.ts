import { RAMPS } from "../kit/palette.ts";
import { Pixels, TILE } from "../kit/pixels.ts";
import { TOWN } from "./layout.ts";
import { LAMP_POST } from "./props.ts";
import type { Scene } from "./scene.ts";

/** From the dark to the heart of a lamp's light. */
const SHADES = ["#0d1240a8", "#1a184a88", "#4a2f4c60", "#c0783838", "#ffc85a2c"];
const FLAMES = new Set<string | undefined>(RAMPS.straw.slice(3));
/** The rows of the town in which a flame's colour is a window or a lamp, and not thatch or a chest. */
const LIT = { top: 5 * TILE, bottom: 9 * TILE };

/** A veil of darkness for the whole town, with holes for its lamps and windows. */
export function paintNight({ Objects, Overhead }: Scene): Pixels {
  const lamps = TOWN.placements.filter(({ prop }) => prop === LAMP_POST);
  return new Pixels(Objects.width, Objects.height).fill((x, y) => {
    const distance = Math.min(
      ...lamps.map(({ column, row }) =>
        Math.hypot(x + 0.5 - (column + 0.5) * TILE, (y + 0.5 - (row + 1.5) * TILE) * 1.25),
      ),
    );
    const mayBurn = distance < 20 || (y >= LIT.top && y < LIT.bottom);
    if (mayBurn && FLAMES.has(Overhead.get(x, y) ?? Objects.get(x, y))) return undefined;
    const dither = ((x + y) & 1) * 2;
    return SHADES[Math.max(0, Math.min(SHADES.length - 1, Math.ceil((46 - distance - dither) / 8)))];
  });
}
