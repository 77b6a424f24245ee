import type * as Phaser from "phaser";
import type { Rect } from "../core/geometry.ts";
import { emptyRect } from "../grid/rect.ts";
import { Cache } from "../render/cache.ts";
import { CanvasPainter } from "../render/canvas/painter.ts";
import type { Painter } from "../render/painter.ts";
import { type Drawn, type Host, type Turn, viewportOf } from "./host.ts";
import type { PartState } from "./part-state.ts";

const ORIGIN = emptyRect();

/** Draws with our own Canvas2D back end, on whichever canvas Phaser is drawing on. */
export class CanvasHost implements Host {
  readonly #renderer: Phaser.Renderer.Canvas.CanvasRenderer;
  readonly #state: PartState;
  readonly #cache: Cache;
  readonly #viewport = emptyRect();
  /** A render texture has a canvas of its own. */
  #painters = new WeakMap<CanvasRenderingContext2D, CanvasPainter>();
  #turn!: Turn;
  #entered: CanvasPainter | undefined;

  constructor(renderer: Phaser.Renderer.Canvas.CanvasRenderer, state: PartState, cacheBytes: number) {
    this.#renderer = renderer;
    this.#state = state;
    this.#cache = new Cache(cacheBytes);
  }

  begin(turn: Turn): Readonly<Rect> | undefined {
    const { camera } = (this.#turn = turn);
    const viewport = this.#viewport;
    if (!viewportOf(camera.x, camera.y, camera, this.#renderer.currentContext.canvas, viewport))
      return undefined;
    // The painter's canvas starts where the real one does, and parallax needs its centre to be the camera's.
    this.#state.canvas.width = 2 * viewport.x + viewport.width;
    this.#state.canvas.height = 2 * viewport.y + viewport.height;
    this.#state.viewport = this.#state.litArea = viewport;
    this.#cache.tick();
    return ORIGIN;
  }

  enter(): Painter {
    if (this.#entered) return this.#entered;
    const context = this.#renderer.currentContext;
    const painter = this.#painters.get(context) ?? new CanvasPainter(context, this.#state, this.#cache);
    this.#painters.set(context, painter);
    context.save();
    context.resetTransform();
    context.globalCompositeOperation = "source-over";
    return (this.#entered = painter);
  }

  leave(): void {
    if (this.#entered) this.#renderer.currentContext.restore();
    this.#entered = undefined;
  }

  drawObject(object: Phaser.GameObjects.GameObject): void {
    const { camera, parentMatrix } = this.#turn;
    const drawn = object as unknown as Drawn;
    const renderer = this.#renderer;
    const real = renderer.currentContext;
    // One that is being shaded goes where the painter's own things do.
    renderer.currentContext = this.#painters.get(real)?.shading.context ?? real;
    renderer.currentContext.save();
    try {
      drawn.mask?.preRenderCanvas(renderer, object, camera);
      drawn.renderCanvas(renderer, object, camera, parentMatrix);
      drawn.mask?.postRenderCanvas(renderer);
    } finally {
      renderer.currentContext.restore();
      renderer.currentContext = real;
    }
  }

  release(): void {
    this.#cache.clear();
    this.#painters = new WeakMap();
  }
}
