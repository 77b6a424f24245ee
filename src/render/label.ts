import type { DrawState } from "./draw-state.ts";
import type { OverlayPen } from "./overlay.ts";
import type { Context2D, CreateSurface } from "./surface.ts";

/** The height of a line for each pixel of its font's size. */
export const LABEL_HEIGHT = 1.5;
/** Every GPU takes a texture this wide, so a longer line is drawn in parts. */
const MAX_WIDTH = 2048;

/** How text is set. */
export interface LabelStyle {
  /** In canvas pixels. */
  readonly size: number;
  /** CSS font families. */
  readonly font?: string | undefined;
  readonly color?: string | undefined;
  readonly background?: string | undefined;
  /** The point of its box that is placed, from 0 to 1. */
  readonly anchorX?: number | undefined;
  readonly anchorY?: number | undefined;
}

const rulers = new WeakMap<CreateSurface, Context2D>();

/** Paints text at a point of the canvas: by default white on a dark box, whose top-left corner is there. */
export function paintLabel(
  { createSurface, canvas }: DrawState,
  pen: OverlayPen,
  text: string,
  x: number,
  y: number,
  style: LabelStyle,
): void {
  const { size, color = "#fff", background = "#000000b0", anchorX = 0, anchorY = 0 } = style;
  const font = `${size}px ${style.font ?? 'sans-serif, "DejaVu Sans", Arial, Helvetica'}`;
  let ruler = rulers.get(createSurface);
  if (!ruler) rulers.set(createSurface, (ruler = createSurface(1, 1, true)));
  ruler.font = font;
  const lines = text.split("\n");
  const height = Math.ceil(size * LABEL_HEIGHT);

  lines.forEach((line, index) => {
    const top = Math.round(y - anchorY * lines.length * height) + index * height;
    if (line === "" || top >= canvas.height || top + height <= 0) return;
    const width = Math.ceil(ruler.measureText(line).width + size * 0.7);
    const left = Math.round(x - anchorX * width);
    for (let from = 0; from < width && left + from < canvas.width; from += MAX_WIDTH) {
      const part = Math.min(MAX_WIDTH, width - from);
      if (left + from + part <= 0) continue;
      // The width is in the key, so that text is set again once its web font has loaded.
      pen.picture([font, color, background, width, from, line].join("\n"), left + from, top, () => {
        const context = createSurface(part, height, true);
        context.fillStyle = background;
        context.fillRect(0, 0, part, height);
        Object.assign(context, { font, fillStyle: color }).fillText(line, size * 0.35 - from, size * 1.1);
        return context;
      });
    }
  });
}
