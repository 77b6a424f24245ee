import type { OverlayPen } from "../render/overlay.ts";
import type { Context2D, CreateSurface } from "../render/surface.ts";

/** The height of a label for each pixel of its font's size. */
export const LABEL_HEIGHT = 1.5;

/** Paints one line of white text on a dark box, whose top-left corner is at (x, y). */
export function paintLabel(pen: OverlayPen, text: string, x: number, y: number, fontSize: number): void {
  pen.picture(`${fontSize} ${text}`, x, y, (createSurface) => setLabel(text, fontSize, createSurface));
}

function setLabel(text: string, fontSize: number, createSurface: CreateSurface): Context2D {
  const font = `${fontSize}px sans-serif, "DejaVu Sans", Arial, Helvetica`;
  const ruler = Object.assign(createSurface(1, 1, true), { font });
  const width = Math.min(2048, Math.ceil(ruler.measureText(text).width + fontSize * 0.7));
  const context = createSurface(width, Math.ceil(fontSize * LABEL_HEIGHT), true);
  context.fillStyle = "#000000b0";
  context.fillRect(0, 0, width, context.canvas.height);
  Object.assign(context, { font, fillStyle: "#fff" }).fillText(text, fontSize * 0.35, fontSize * 1.1);
  return context;
}
