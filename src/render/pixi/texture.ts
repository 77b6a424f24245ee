import { CanvasSource } from "pixi.js";
import type { SheetTexture } from "../quads/sheets.ts";
import type { DrawStats } from "../renderer.ts";
import type { Context2D } from "../surface.ts";

/** The texture of a sheet. Pixi uploads it from a canvas, and so can do that again after a lost context. */
export class PixiTexture implements SheetTexture {
  readonly source: CanvasSource;
  readonly #context: Context2D;
  readonly #retire: (texture: PixiTexture) => void;
  readonly #stats: DrawStats;
  #changed = false;

  /** `retire` gets it once it is deleted, since a mesh of the last frame may still refer to it. */
  constructor(context: Context2D, stats: DrawStats, retire: (texture: PixiTexture) => void) {
    this.#context = context;
    this.#stats = stats;
    this.#retire = retire;
    this.source = new CanvasSource({
      resource: context.canvas,
      resolution: 1,
      scaleMode: "nearest",
      autoGenerateMipmaps: false,
    });
  }

  put(canvas: HTMLCanvasElement, x: number, y: number): void {
    this.#context.clearRect(x, y, canvas.width, canvas.height);
    this.#context.drawImage(canvas, x, y);
    if (!this.#changed) this.#stats.uploads++;
    this.#changed = true;
  }

  /** Readies it for drawing. */
  use(smooth: boolean): void {
    const { source } = this;
    const scaleMode = smooth ? "linear" : "nearest";
    if (source.scaleMode !== scaleMode) {
      source.scaleMode = scaleMode;
      source.style.update();
    }
    if (this.#changed) source.update();
    this.#changed = false;
  }

  delete(): void {
    this.#retire(this);
  }

  destroy(): void {
    this.source.destroy();
  }
}
