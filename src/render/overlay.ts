import type { Point } from "../core/geometry.ts";
import type { DrawState } from "./draw-state.ts";
import type { Context2D, CreateSurface } from "./surface.ts";

/** Something drawn over a map, such as `tilewright/debug` makes. Pass it to a renderer among `overlays`. */
export interface Overlay {
  /** Whether it is drawn. */
  visible: boolean;
  /** @internal */
  paint(state: DrawState, pen: OverlayPen, over: Overlaid): void;
}

/** What an overlay is being painted over: a map alone, each map of a world in turn, and last that world's grid. */
export type Overlaid = "map" | "member" | "world";

/** What an overlay draws with, on any back end. Positions are canvas pixels, and colours are CSS hex. */
export interface OverlayPen {
  line(points: readonly Point[], color: string, width: number): void;
  /** Fills a convex polygon. */
  polygon(points: readonly Point[], color: string): void;
  /** Draws what `make` returns with its top-left corner at (x, y). A back end may keep that under `key`. */
  picture(key: string, x: number, y: number, make: (createSurface: CreateSurface) => Context2D): void;
}
