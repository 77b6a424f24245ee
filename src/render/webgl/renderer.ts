import { parseColor, type Rgba } from "../../core/color.ts";
import { badArgument, TilewrightError } from "../../core/errors.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { multiply } from "../../grid/affine.ts";
import type { World } from "../../world/world.ts";
import { DEFAULT_CACHE_BYTES } from "../cache.ts";
import type { Camera } from "../camera.ts";
import { NO_OPTIONS } from "../draw-request.ts";
import { DrawState } from "../draw-state.ts";
import { GridPainter } from "../grid-pass/grid-painter.ts";
import type { DrawOptions, DrawStats, Renderer, RendererOptions } from "../renderer.ts";
import { fitCanvas } from "../target.ts";
import { Traversal } from "../traversal.ts";
import { type Canvas, countRenderer, openContext } from "./contexts.ts";
import { Device } from "./device.ts";
import { saveState } from "./saved-state.ts";
import { ScrollingPass } from "./scrolling-pass.ts";

/** How to make a WebGL2 renderer. */
export interface WebGLRendererOptions extends RendererOptions {
  /**
   * Whether each draw leaves the context's state as it found it. Default: true given a context, and false given a canvas.
   *
   * Reading the state may wait for the GPU. With false, a draw changes the viewport, blending, masks, the program, the
   * array bindings, unpacking and texture units 0 to 9, and turns off the depth test, the stencil test and culling.
   */
  restoreState?: boolean | undefined;
}

const TRANSPARENT: Rgba = [0, 0, 0, 0];

/** A game that never clears has no end of frame, and its context may never come back. */
const MOST_MISSED = 64;

/**
 * Makes a renderer that draws with WebGL2. Given a canvas, it keeps that at the camera's size. Given a context, it
 * leaves the size alone and draws into whichever framebuffer is bound. If the context is lost, it draws nothing
 * until the browser restores it, and then carries on. After `destroy`, a context that it made is given back to the
 * browser when room is needed, and asked for again if the canvas gets another renderer.
 *
 * On your own context, it draws into the bottom-left corner of the framebuffer, within the scissor box, with
 * premultiplied alpha. The framebuffer may be multisampled, and hold bytes, sRGB or floats. A shader that reads it gets
 * the values that a canvas would have, which are already sRGB.
 *
 * Given a canvas, it draws the last frame that it missed once a lost context is restored.
 *
 * The context of a canvas whose last renderer was destroyed is given back:
 * - if the canvas is on the page, when Tilewright would hold more than 8 contexts;
 * - if it is off the page or an `OffscreenCanvas`, when another canvas needs one or Tilewright holds more than 4;
 * - never, if you passed the context in, set `restoreState`, or had already made it with a depth buffer, as
 *   `getContext` does by default.
 *
 * The first frame of a new renderer then waits until the browser has restored the context. To keep a picture for good,
 * copy it to a 2D canvas straight after `draw`.
 *
 * What drawing costs:
 * - Flips, animation and several tilesets cost nothing in layers that are drawn in one pass.
 * - While the camera pans by whole pixels at one zoom, a pass redraws only what scrolls in, is edited or is animated.
 *   That takes a texture of the canvas's size for each pass of two or more layers, within `cacheBytes`.
 * - Where tiles overlap, as on an isometric map, a part that is neither edited nor animated is flattened into one
 *   picture, unless it is smoothed, faded, coloured, or seen at under half size.
 * - A blend mode that copies the backdrop does so once for a layer, or once for each group of tiles that don't overlap.
 *   In a framebuffer of floats, `add` copies it too.
 *
 * @example createWebGLRenderer(canvas).draw(map, camera, { time: ms });
 */
export function createWebGLRenderer(
  target: Canvas | WebGL2RenderingContext,
  options: WebGLRendererOptions = {},
): Renderer {
  if (
    typeof target !== "object" ||
    target === null ||
    !("getContext" in target || "texStorage3D" in target)
  ) {
    throw badArgument("createWebGLRenderer takes a canvas or its WebGL2 context.");
  }
  if (!("getContext" in target)) return new WebGLRenderer(target, false, options);
  const gl = openContext(target, options.restoreState);
  if (gl) return new WebGLRenderer(gl, true, options);
  throw new TilewrightError(
    "unavailable",
    "The canvas gives no WebGL2 context. Either it already has one of another kind, or this browser needs createCanvasRenderer.",
  );
}

class WebGLRenderer implements Renderer {
  smoothing: boolean;
  readonly #gl: WebGL2RenderingContext;
  readonly #ownsSize: boolean;
  readonly #restoresState: boolean;
  readonly #cacheBytes: number;
  readonly #state = new DrawState();
  readonly #traversal = new Traversal(this.#state);
  readonly #life = new AbortController();
  #painter: GridPainter<Device> | undefined;
  /** The draws of the latest frame on our own canvas, if the context was lost at the time. */
  #missed: (() => void)[] = [];

  constructor(
    gl: WebGL2RenderingContext,
    ownsSize: boolean,
    { smoothing = false, cacheBytes = DEFAULT_CACHE_BYTES, restoreState = !ownsSize }: WebGLRendererOptions,
  ) {
    this.#gl = gl;
    this.#ownsSize = ownsSize;
    this.#restoresState = restoreState;
    this.#cacheBytes = cacheBytes;
    this.smoothing = smoothing;
    const onLost = (event: Event): void => {
      // Without this, the browser would never restore the context.
      event.preventDefault();
      this.#painter = undefined;
    };
    const onRestored = (): void => {
      for (const draw of this.#missed.splice(0)) draw();
    };
    const { signal } = this.#life;
    gl.canvas.addEventListener("webglcontextlost", onLost, { signal });
    gl.canvas.addEventListener("webglcontextrestored", onRestored, { signal });
    countRenderer(gl.canvas, 1);
    // A context that the caller has passed in is theirs for good, even if we made it.
    if (ownsSize) signal.addEventListener("abort", () => countRenderer(gl.canvas, -1));
    if (ownsSize && !restoreState && !gl.isContextLost()) this.#painter = this.#createPainter();
  }

  get stats(): DrawStats {
    return this.#state.stats;
  }

  draw(map: TileMap | World, camera: Camera, options: DrawOptions = NO_OPTIONS): void {
    const gl = this.#gl;
    const state = this.#state;
    if (this.#life.signal.aborted) throw badArgument("This renderer has been destroyed.");
    state.request.take(map, options);
    const background = options.background === undefined ? TRANSPARENT : parseColor(options.background);
    state.look(map, camera, this.smoothing);
    const { clear = true } = options;
    if (this.#ownsSize) fitCanvas(gl.canvas, camera);
    if (gl.isContextLost()) {
      if (this.#ownsSize) this.#drawLater(map, camera, options, clear);
      return;
    }
    if (this.#ownsSize) this.#shrinkToBuffer();

    const restore = this.#restoresState ? saveState(gl) : undefined;
    try {
      const painter = (this.#painter ??= this.#createPainter());
      const { target, cache } = painter.device;
      cache.tick();
      target.begin(state.canvas.width, state.canvas.height);
      if (clear) target.clear(background[0], background[1], background[2], background[3]);
      this.#traversal.paint(map, painter);
      target.end();
    } catch (error) {
      // What was half prepared can't be trusted. A context that goes in mid-frame makes calls fail in odd ways.
      this.#release();
      if (!gl.isContextLost()) throw error;
    } finally {
      restore?.();
    }
  }

  destroy(): void {
    this.#life.abort();
    this.#release();
  }

  /** A page that draws only once must still get its picture. In `draw`, this closure would be garbage in every frame. */
  #drawLater(map: TileMap | World, camera: Camera, options: DrawOptions, clears: boolean): void {
    const earlier = clears ? [] : this.#missed.slice(1 - MOST_MISSED);
    this.#missed = [...earlier, () => this.draw(map, camera, options)];
  }

  #createPainter(): GridPainter<Device> {
    const device = new Device(this.#gl, this.#cacheBytes, this.#state.stats);
    return new GridPainter(device, this.#state, new ScrollingPass(device, this.#state));
  }

  /** A browser gives a canvas that is too large for the GPU a smaller buffer, and stretches it. */
  #shrinkToBuffer(): void {
    const { drawingBufferWidth: width, drawingBufferHeight: height } = this.#gl;
    const { canvas, viewToCanvas } = this.#state;
    if (width >= canvas.width && height >= canvas.height) return;
    multiply(
      { a: width / canvas.width, b: 0, c: 0, d: height / canvas.height, e: 0, f: 0 },
      viewToCanvas,
      viewToCanvas,
    );
    Object.assign(canvas, { width, height });
  }

  #release(): void {
    this.#painter?.device.delete();
    this.#painter = undefined;
  }
}
