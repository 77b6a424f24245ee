import { parseColor } from "../../core/color.ts";
import { type Coloring, coloringOf, packColor } from "../coloring.ts";

/** How one cell's tile is coloured and faded. */
export interface CellTint {
  /** A colour to multiply the tile by, as `#rrggbb` or `#rrggbbaa`. Default: none. */
  readonly tint?: string | undefined;
  /** From 0 to 1. Default: 1. */
  readonly opacity?: number | undefined;
}

/** A {@link CellTint} made ready to draw. All the cells of one call share it. */
export class Shade {
  readonly given: { readonly tint: string | undefined; readonly opacity: number };
  /** With the alpha of the tint in it, so that the two fade a tile alike. */
  readonly opacity: number;
  readonly coloring: Coloring | undefined;
  /** Its colour and opacity as `packColor` gives them. */
  readonly packed: number;
  readonly #color: string;
  #outer: Coloring | undefined;
  #combined: Coloring | undefined;

  constructor(tint: string | undefined, opacity: number) {
    const white = "#ffffff";
    this.given = Object.freeze({ tint, opacity });
    this.opacity = opacity * parseColor(tint === undefined ? white : tint)[3];
    this.#color = tint?.slice(0, tint.length > 5 ? 7 : 4) ?? white;
    this.coloring = this.#combined = this.#combine(undefined);
    const [red, green, blue] = parseColor(this.#color);
    this.packed = packColor([red, green, blue, this.opacity]);
  }

  /** Its colouring, inside that of its layer. */
  within(outer: Coloring | undefined): Coloring | undefined {
    if (!this.coloring) return outer;
    if (outer !== this.#outer) this.#combined = this.#combine((this.#outer = outer));
    return this.#combined;
  }

  /** What it makes of a premultiplied colour that has red in the low byte. */
  apply(color: number): number {
    let shaded = Math.round((color >>> 24) * this.opacity) << 24;
    for (let channel = 0; channel < 3; channel++) {
      const share = this.opacity * (this.coloring?.tint![channel] ?? 1);
      shaded |= Math.round(((color >> (8 * channel)) & 255) * share) << (8 * channel);
    }
    return shaded;
  }

  #combine(outer: Coloring | undefined): Coloring | undefined {
    const coloring = coloringOf({ tint: this.#color, flash: 0, flashColor: "#fff" }, outer);
    return coloring && { ...coloring, fleeting: true };
  }
}
