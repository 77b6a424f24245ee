import type { Point } from "../core/geometry.ts";
import type { Shot } from "./shot.ts";
import type { Context2D, CreateSurface } from "./surface.ts";

/** Something drawn over a map, such as `tilewright/debug` makes. Pass it to a renderer among `overlays`. */
export interface Overlay {
  /** Whether it is drawn. */
  visible: boolean;
  /** @internal */
  paint(shot: Shot, pen: OverlayPen): void;
}

/** What an overlay draws with, on any back end. Positions are canvas pixels, and colours are CSS hex. */
export interface OverlayPen {
  line(points: readonly Point[], color: string, width: number): void;
  /** Fills a convex polygon. */
  polygon(points: readonly Point[], color: string): void;
  /** One line of white text on a dark box, whose top-left corner is at (x, y). */
  label(text: string, x: number, y: number, fontSize: number): void;
}

/** The height of a label for each pixel of its font's size. */
export const LABEL_HEIGHT = 1.5;

/** Sets a label on a canvas of its own. */
export function setLabel(text: string, fontSize: number, createSurface: CreateSurface): Context2D {
  const font = `${fontSize}px sans-serif, "DejaVu Sans", Arial, Helvetica`;
  const ruler = Object.assign(createSurface(1, 1, true), { font });
  const width = Math.min(2048, Math.ceil(ruler.measureText(text).width + fontSize * 0.7));
  const context = createSurface(width, Math.ceil(fontSize * LABEL_HEIGHT), true);
  context.fillStyle = "#000000b0";
  context.fillRect(0, 0, width, context.canvas.height);
  Object.assign(context, { font, fillStyle: "#fff" }).fillText(text, fontSize * 0.35, fontSize * 1.1);
  return context;
}
