import type { Rect } from "../../core/geometry.ts";
import { MAX_CANVAS_PIXELS } from "../../core/limits.ts";
import type { Context2D, CreateSurface } from "../surface.ts";

/** A canvas for work in passing, reused from frame to frame. */
export class Scratch {
  readonly #createSurface: CreateSurface;
  #context: Context2D | undefined;

  constructor(createSurface: CreateSurface) {
    this.#createSurface = createSurface;
  }

  /** The canvas, at least this large, and cleared: all of it, or only the box that will be used. */
  take(width: number, height: number, used?: Readonly<Rect>): Context2D {
    const { width: oldWidth = 0, height: oldHeight = 0 } = this.#context?.canvas ?? {};
    if (!this.#context || oldWidth < width || oldHeight < height) {
      const [across, down] = [Math.max(width, oldWidth), Math.max(height, oldHeight)];
      this.#context =
        across * down > MAX_CANVAS_PIXELS
          ? this.#createSurface(width, height)
          : this.#createSurface(across, down);
    }
    this.#context.clearRect(used?.x ?? 0, used?.y ?? 0, used?.width ?? oldWidth, used?.height ?? oldHeight);
    this.#context.globalAlpha = 1;
    this.#context.globalCompositeOperation = "source-over";
    return this.#context;
  }
}
