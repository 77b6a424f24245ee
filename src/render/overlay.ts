import type { Point } from "../core/geometry.ts";
import type { TileSource } from "../core/tileset.ts";
import type { Affine } from "../grid/affine.ts";
import type { DrawState } from "./draw-state.ts";
import type { Context2D } from "./surface.ts";

/** Something drawn over a map, such as `createOverlay` or `tilewright/debug` makes. Pass it to a renderer among `overlays`. */
export interface Overlay {
  /** Whether it is drawn. */
  visible: boolean;
  /** @internal */
  paint(state: DrawState, pen: OverlayPen, over: Overlaid): void;
}

/** What an overlay is being painted over: a map alone, each map of a world in turn, and last that world's grid. */
export type Overlaid = "map" | "member" | "world";

/** The corners of an upright box of whole pixels, in the order of a Z. */
export type PixelBox = readonly [Point, Point, Point, Point];

/** What an overlay draws with, on any back end. Positions are canvas pixels, and colours are CSS hex. */
export interface OverlayPen {
  line(points: readonly Point[], color: string, width: number): void;
  /** Fills a convex polygon. */
  polygon(points: readonly Point[], color: string): void;
  boxes(boxes: readonly PixelBox[], color: string): void;
  /** Draws art. `transform` leads from its pixels to the canvas's, and may be changed. */
  image(source: TileSource, transform: Affine, opacity: number, smoothing: boolean): void;
  /** Draws what `make` returns with its top-left corner at the whole pixel (x, y). A back end may keep that under `key`. */
  picture(key: string, x: number, y: number, make: () => Context2D): void;
}
