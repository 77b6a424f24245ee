import type { Rect } from "../../core/geometry.ts";
import { emptyRect } from "../../grid/rect.ts";
import type { DrawState } from "../draw-state.ts";
import { clipToPixels } from "../pixel-snap.ts";
import type { Shade, Shading } from "../shade.ts";
import type { Context2D, CreateSurface } from "../surface.ts";
import { Scratch } from "./scratch.ts";

/**
 * Applies shades on a 2D context. Its `multiply` would make a pixel opaque, so the alpha is saved and put back. That darkens
 * a pixel which is still translucent once all is drawn.
 */
export class CanvasShading implements Shading {
  /** What is to be painted on: the real context, or between `begin` and `end` one for what is to be shaded. */
  context: Context2D;
  /** Whether all of the real context is known to be opaque. */
  opaque = false;
  readonly #real: Context2D;
  readonly #state: DrawState;
  readonly #group: Scratch;
  readonly #saved: Scratch;
  readonly #box = emptyRect();
  #shade: Shade | undefined;

  constructor(context: Context2D, state: DrawState, createSurface: CreateSurface) {
    this.context = this.#real = context;
    this.#state = state;
    this.#group = new Scratch(createSurface);
    this.#saved = new Scratch(createSurface);
  }

  multiply(shade: Shade): void {
    const real = this.#real;
    if (!this.#aim(this.#state.litArea ?? this.#state.canvas)) return;
    this.#keepingAlpha(() => {
      if (!this.opaque) this.#fillBlack(real, "destination-over");
      paintShade(real, shade, shade.part);
    });
  }

  cover(shade: Shade): void {
    if (this.#aim(this.#state.litArea ?? this.#state.canvas))
      this.#within(this.#real, () => paintShade(this.#real, shade, shade.part, "source-over"));
  }

  begin(shade: Shade, box: Readonly<Rect>): void {
    const { width, height } = this.#real.canvas;
    this.#aim(box);
    this.#shade = shade;
    this.context = this.#group.take(width, height, this.#box);
  }

  end(): void {
    const group = this.context;
    const real = (this.context = this.#real);
    if (group === real || !(this.#box.width > 0 && this.#box.height > 0)) return;
    // The group covers what is under it as a black shape would, and then adds its own colours, shaded.
    const shape = this.#copy(
      group,
      this.#saved.take(real.canvas.width, real.canvas.height, this.#box),
      "source-over",
    );
    this.#fillBlack(shape, "source-atop");
    this.#copy(shape, real, "source-over");
    this.#fillBlack(group, "destination-over");
    const { width, height } = this.#shade!.context.canvas;
    this.#within(group, () => paintShade(group, this.#shade!, { x: 0, y: 0, width, height }));
    this.#keepingAlpha(() => this.#copy(group, real, "lighter"));
  }

  /** Forgets a group that an error left open. */
  cancel(): void {
    this.context = this.#real;
  }

  #aim(box: Readonly<Rect>): boolean {
    const { width, height } = this.#real.canvas;
    return clipToPixels(Object.assign(this.#box, box), { x: 0, y: 0, width, height });
  }

  /** Runs something that makes the box opaque. */
  #keepingAlpha(paint: () => void): void {
    const real = this.#real;
    const saved = this.opaque
      ? undefined
      : this.#saved.take(real.canvas.width, real.canvas.height, this.#box);
    if (saved) this.#copy(real, saved, "source-over");
    this.#within(real, () => {
      paint();
      if (saved) this.#copy(saved, real, "destination-in");
    });
  }

  #within(context: Context2D, paint: () => void): void {
    const { x, y, width, height } = this.#box;
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    paint();
    context.restore();
  }

  #copy(from: Context2D, to: Context2D, operation: GlobalCompositeOperation): Context2D {
    const { x, y, width, height } = this.#box;
    to.globalAlpha = 1;
    to.globalCompositeOperation = operation;
    to.drawImage(from.canvas, x, y, width, height, x, y, width, height);
    return to;
  }

  #fillBlack(context: Context2D, operation: GlobalCompositeOperation): void {
    const { x, y, width, height } = this.#box;
    context.globalAlpha = 1;
    context.globalCompositeOperation = operation;
    context.fillStyle = "#000";
    context.fillRect(x, y, width, height);
  }
}

function paintShade(
  context: Context2D,
  { context: { canvas }, toCanvas, smooth }: Shade,
  { x, y, width, height }: Readonly<Rect>,
  operation: GlobalCompositeOperation = "multiply",
): void {
  const { a, b, c, d, e, f } = toCanvas;
  context.globalAlpha = 1;
  context.globalCompositeOperation = operation;
  context.imageSmoothingEnabled = smooth;
  context.imageSmoothingQuality = "low";
  context.setTransform(a, b, c, d, e, f);
  context.drawImage(canvas, x, y, width, height, x, y, width, height);
  context.resetTransform();
}
