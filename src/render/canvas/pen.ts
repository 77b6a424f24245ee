import type { Point } from "../../core/geometry.ts";
import type { OverlayPen } from "../overlay.ts";
import type { Context2D, CreateSurface } from "../surface.ts";

/** Draws lines, fills and pictures on a context whose transform is the identity. */
export class CanvasPen implements OverlayPen {
  readonly #context: Context2D;
  readonly #createSurface: CreateSurface;

  constructor(context: Context2D, createSurface: CreateSurface) {
    this.#context = context;
    this.#createSurface = createSurface;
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

  picture(_key: string, x: number, y: number, make: (createSurface: CreateSurface) => Context2D): void {
    this.#context.drawImage(make(this.#createSurface).canvas, Math.round(x), Math.round(y));
  }

  #trace(points: readonly Point[]): Context2D {
    const context = this.#context;
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    return context;
  }
}
