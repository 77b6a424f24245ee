import type { Camera, Point, TileMap, World } from "tilewright";

/** How far a page lets the user zoom. */
export interface ZoomRange {
  /** The round figures that a step goes to, ascending. The last is the greatest zoom. */
  readonly steps: readonly number[];
  /** The least zoom, unless the camera is already below it. */
  readonly least: number;
}

/** Pans and zooms a camera by positions on the screen. */
export class Viewport {
  /** What the camera looks at. Without it nothing moves. */
  map: TileMap | World | undefined;
  readonly #camera: Camera;
  readonly #range: ZoomRange;
  readonly #onMove: () => void;

  constructor(camera: Camera, range: ZoomRange, onMove: () => void) {
    this.#camera = camera;
    this.#range = range;
    this.#onMove = onMove;
  }

  /** Moves the camera so that the ground that was under `from` is under `to`, and multiplies its zoom by `scale`. */
  pan(from: Point, to: Point, scale = 1): void {
    this.#move(from, to, this.#camera.zoom * scale);
  }

  /** Zooms, keeping a position still: by default the centre. */
  zoomTo(zoom: number, at: Point = { x: this.#camera.width / 2, y: this.#camera.height / 2 }): void {
    this.#move(at, at, zoom);
  }

  /** Zooms in (1) or out (-1) to the next round figure. */
  zoomStep(direction: 1 | -1, at?: Point): void {
    const { zoom } = this.#camera;
    const { steps } = this.#range;
    const next =
      direction > 0 ? steps.find((step) => step > zoom * 1.01) : steps.findLast((step) => step < zoom / 1.01);
    this.zoomTo(next ?? zoom, at);
  }

  /** Zooms smoothly by a turn of the wheel. A trackpad's pinch comes as one with Ctrl held, in smaller steps. */
  zoomByWheel(pixels: number, isPinch: boolean, at: Point): void {
    this.pan(at, at, Math.exp(-pixels / (isPinch ? 100 : 500)));
  }

  #move(from: Point, to: Point, zoom: number): void {
    const camera = this.#camera;
    const { steps, least } = this.#range;
    if (!this.map) return;
    const before = camera.screenToGround(this.map, from.x, from.y);
    if (zoom !== camera.zoom)
      camera.zoom = Math.max(Math.min(least, camera.zoom), Math.min(steps.at(-1)!, zoom));
    const after = camera.screenToGround(this.map, to.x, to.y);
    camera.x += before.x - after.x;
    camera.y += before.y - after.y;
    this.#onMove();
  }
}
