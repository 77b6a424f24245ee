import type { Point } from "../../core/geometry.ts";
import type { TileSource } from "../../core/tileset.ts";
import type { Affine } from "../../grid/affine.ts";
import type { OverlayPen, PixelBox } from "../overlay.ts";
import type { Context2D } from "../surface.ts";
import type { Stamper } from "./stamper.ts";

/** Counters make new labels all the time. */
const MAX_PICTURES = 512;

/** Draws lines, fills and pictures on a context whose transform is the identity. */
export class CanvasPen implements OverlayPen {
  readonly #context: Context2D;
  readonly #stamper: Stamper;
  /** The one that was drawn longest ago comes first. */
  readonly #pictures = new Map<string, Context2D>();

  constructor(context: Context2D, stamper: Stamper) {
    this.#context = context;
    this.#stamper = stamper;
  }

  line(points: readonly Point[], color: string, width: number): void {
    const context = this.#trace(points);
    context.strokeStyle = color;
    context.lineWidth = width;
    context.lineCap = "square";
    context.lineJoin = "round";
    context.stroke();
  }

  polygon(points: readonly Point[], color: string): void {
    const context = this.#trace(points);
    context.fillStyle = color;
    context.fill();
  }

  boxes(boxes: readonly PixelBox[], color: string): void {
    this.#context.fillStyle = color;
    for (const [from, , , to] of boxes) this.#context.fillRect(from.x, from.y, to.x - from.x, to.y - from.y);
  }

  image(source: TileSource, transform: Affine, opacity: number, smoothing: boolean): void {
    const context = this.#context;
    const { globalAlpha } = context;
    context.globalAlpha *= opacity;
    this.#stamper.stamp(context, source, transform, undefined, smoothing ? "smooth" : "exact");
    context.globalAlpha = globalAlpha;
  }

  picture(key: string, x: number, y: number, make: () => Context2D): void {
    const pictures = this.#pictures;
    const picture = pictures.get(key) ?? make();
    pictures.delete(key);
    if (pictures.set(key, picture).size > MAX_PICTURES) pictures.delete(pictures.keys().next().value!);
    this.#context.drawImage(picture.canvas, x, y);
  }

  #trace(points: readonly Point[]): Context2D {
    const context = this.#context;
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    return context;
  }
}
