import { SHADOW } from "./palette.ts";
import { Pixels, textRows, TILE } from "./pixels.ts";

/** Anything that stands on the ground, as a block of whole tiles. */
export interface Prop {
  /** One picture, or one for each frame of an animation. */
  readonly frames: readonly Pixels[];
  /** A mark per cell: `^` overhead, `#` a wall, `+` solid but too low or thin to stop light,
   * `o` an object to walk over, `_` flat, `=` a deck over water. */
  readonly footprint: readonly string[];
  /** Drawn on the ground from the same top left corner. It may be larger than the prop. */
  readonly shadow: Pixels | undefined;
}

/** Makes a prop from its art and a text grid of its cells. */
export function prop(art: Pixels | Pixels[], footprint: string, shadow?: Pixels): Prop {
  return { frames: [art].flat(), footprint: textRows(footprint), shadow };
}

/** An oval shadow. Light comes from the top left, so centre it right of whatever casts it. */
export function ovalShadow(centerX: number, centerY: number, radiusX: number, radiusY: number): Pixels {
  const shadow = new Pixels(Math.ceil(centerX + radiusX), Math.ceil(centerY + radiusY));
  return shadow.ellipse(centerX, centerY, radiusX, radiusY, SHADOW);
}

/** A solid one-tile prop that carries its own shadow, and so costs the sheet a single tile. */
export function smallProp(art: Pixels): Prop {
  const left = Math.floor((TILE - art.width) / 2);
  const tile = new Pixels().ellipse(9, 13, Math.min(7, art.width / 2 + 1), 3, SHADOW);
  return prop(tile.draw(art, left, TILE - 1 - art.height), "+");
}
