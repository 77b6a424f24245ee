import type { Rect } from "../core/geometry.ts";

/** How a pen draws a line. */
export interface LineStyle {
  /** The line's colour. Default: white. */
  stroke?: string | undefined;
  /** In CSS pixels, at any zoom. Default: 1. */
  lineWidth?: number | undefined;
}

/** How a pen draws a shape. With neither `fill` nor `stroke`, it is filled with white. */
export interface ShapeStyle extends LineStyle {
  /** The colour inside it. */
  fill?: string | undefined;
}

/** The point of a box that is placed. Default: the middle of its bottom on the ground, and its top left on the screen. */
interface Anchored {
  /** From 0 at the left to 1 at the right. */
  anchorX?: number | undefined;
  /** From 0 at the top to 1 at the bottom. */
  anchorY?: number | undefined;
}

/** How a pen writes text. */
export interface TextStyle extends Anchored {
  /** Default: white. */
  color?: string | undefined;
  /** The colour of a box behind each line. Default: none. */
  background?: string | undefined;
  /** In CSS pixels, up to 256. Default: 12. */
  size?: number | undefined;
  /** A CSS list of font families. Default: sans-serif. */
  font?: string | undefined;
}

/** How a pen draws an image. */
export interface ImageStyle extends Anchored {
  /** The part to draw. Default: all of it. */
  rect?: Readonly<Rect> | undefined;
  /** Default: 1. */
  scale?: number | undefined;
  /** From 0 to 1. Default: 1. */
  opacity?: number | undefined;
}
