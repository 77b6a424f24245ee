import type { Rect } from "../core/geometry.ts";
import type { Affine } from "../grid/affine.ts";
import type { DrawState } from "./draw-state.ts";
import type { Painter } from "./painter.ts";
import type { Context2D } from "./surface.ts";

/** The light and fog of a draw: a `Lighting`, from `tilewright/light`. */
export interface DrawLighting {
  /** Whether it has any effect on a draw. */
  enabled: boolean;
  /** @internal A painter that lights what it hands on to another. The state must be looking at the ground. */
  over(state: DrawState, painter: Painter): Painter;
}

/** A small picture that covers the view. It is opaque if colours are to be multiplied by it. */
export interface Shade {
  /** It is replaced when its size changes. */
  readonly context: Context2D;
  /** Changes when its pixels do. */
  readonly version: number;
  readonly toCanvas: Readonly<Affine>;
  readonly smooth: boolean;
  /** The part of it, in its own pixels, that `multiply` and `cover` use. */
  readonly part: Readonly<Rect>;
}

/** How a back end applies a shade. Only `cover` changes alpha. */
export interface Shading {
  /** Multiplies all that has been drawn. */
  multiply(shade: Shade): void;
  /** Paints it over all that has been drawn. */
  cover(shade: Shade): void;
  /** Multiplies what is painted from now until `end`, which must blend normally and lie within a box of the canvas. */
  begin(shade: Shade, box: Readonly<Rect>): void;
  end(): void;
}

/** One of a back end's own actors. No shader of ours draws it, so between `begin` and `end` it is given one colour. */
export interface ShadedGuest {
  /** As `0xrrggbb`. Each frame starts it at white. */
  shade: number;
}
