import { parseColor } from "../../core/color.ts";
import { badArgument, TilewrightError } from "../../core/errors.ts";
import { checkMap, type TileMap } from "../../core/tile-map.ts";
import { type Affine, multiply, translate } from "../../grid/affine.ts";
import { mapFrame } from "../../grid/map-frame.ts";
import { viewOf } from "../../grid/map-view.ts";
import { boxThrough } from "../../grid/rect.ts";
import { groundOf, isWorld } from "../../world/is-world.ts";
import type { World } from "../../world/world.ts";
import { Cache, DEFAULT_CACHE_BYTES } from "../cache.ts";
import type { Camera } from "../camera.ts";
import { DrawState } from "../draw-state.ts";
import { snapBox } from "../pixel-snap.ts";
import type { ContentOptions, DrawOptions, DrawStats, Renderer, RendererOptions } from "../renderer.ts";
import { Scene } from "../scene.ts";
import type { Context2D } from "../surface.ts";
import { fitCanvas } from "../target.ts";
import { Traversal } from "../traversal.ts";
import { CanvasPainter } from "./painter.ts";

/** A canvas or a 2D context: in a page, offscreen, or of Skia (`@napi-rs/canvas`). */
export type CanvasTarget =
  | { width: number; height: number; getContext(kind: "2d"): unknown }
  | {
      readonly canvas: { width: number; height: number };
      fillRect(x: number, y: number, width: number, height: number): void;
    };

/** Where to draw one tile, in the context's current coordinates. */
export interface DrawTileOptions extends Pick<ContentOptions, "time"> {
  /** The left edge. Default: 0. */
  x?: number | undefined;
  /** The top edge. Default: 0. */
  y?: number | undefined;
  /** Default: 1. */
  scale?: number | undefined;
}

/** Where to draw a whole map, in the context's current coordinates, and what of it. */
export interface DrawMapOptions extends DrawTileOptions, ContentOptions {}

/** A renderer on Canvas2D. */
export interface CanvasRenderer extends Renderer {
  /**
   * Draws a whole map over what is there, with the top-left corner of its `mapFrame` at x, y. Parallax is ignored.
   * Of a world it draws the loaded maps, in the frame of all of them.
   * The map's own position and scale play no part.
   */
  drawMap(map: TileMap | World, options?: DrawMapOptions): void;
  /** Draws one tile of a map over what is there, flipped and animated, with the top-left corner of its picture at x, y. */
  drawTile(map: TileMap, gid: number, options?: DrawTileOptions): void;
}

/**
 * Makes a renderer that draws with Canvas2D. Given a canvas, it keeps that at the camera's size. Given a context,
 * it leaves the size alone. Either way the context's state is as it was after each call.
 *
 * Tile layers are cached as pictures of 256x256 pixels. They are redrawn round cells that change, and when a layer's
 * opacity, tint or flash changes. A picture with animated tiles is kept in up to 12 states.
 *
 * @example createCanvasRenderer(canvas).draw(map, camera);
 */
export function createCanvasRenderer(target: CanvasTarget, options: RendererOptions = {}): CanvasRenderer {
  return new Renderer2D(target, options);
}

/** The Canvas2D back end. */
export class Renderer2D implements CanvasRenderer {
  smoothing: boolean;
  readonly #context: Context2D;
  readonly #ownsSize: boolean;
  readonly #cache: Cache;
  readonly #state = new DrawState();
  readonly #traversal = new Traversal(this.#state);
  #painter: CanvasPainter | undefined;

  /** With `exact`, layers are drawn tile by tile at any scale, and not cached: for a picture that is drawn once. */
  constructor(
    target: CanvasTarget,
    { smoothing = false, cacheBytes = DEFAULT_CACHE_BYTES }: RendererOptions,
    exact = false,
  ) {
    if (typeof target !== "object" || target === null)
      throw badArgument("createCanvasRenderer takes a canvas or its 2D context.");
    this.#ownsSize = "getContext" in target;
    const context = "getContext" in target ? target.getContext("2d") : target;
    if (!context)
      throw new TilewrightError(
        "unavailable",
        "The canvas gives no 2D context; it may already have one of another kind.",
      );
    this.#context = context as Context2D;
    this.smoothing = smoothing;
    this.#cache = new Cache(cacheBytes);
    this.#painter = new CanvasPainter(this.#context, this.#state, this.#cache);
    this.#state.exact = exact;
  }

  get stats(): DrawStats {
    return this.#state.stats;
  }

  draw(map: TileMap | World, camera: Camera, options: DrawOptions = {}): void {
    const context = this.#context;
    const { clear = true, background } = options;
    this.#state.request.take(map, options);
    this.#state.look(map, camera, this.smoothing);
    if (background !== undefined) parseColor(background);
    const { width, height } = this.#state.canvas;
    if (this.#painter && this.#ownsSize) fitCanvas(context.canvas, camera);

    this.#paint(width, height, 1, (painter) => {
      if (width < context.canvas.width || height < context.canvas.height) {
        context.beginPath();
        context.rect(0, 0, width, height);
        context.clip();
      }
      painter.shading.opaque = clear && background !== undefined && parseColor(background)[3] === 1;
      if (clear) context.clearRect(0, 0, width, height);
      if (clear && background !== undefined) {
        context.fillStyle = background;
        context.fillRect(0, 0, width, height);
      }
      this.#traversal.paint(map, painter);
    });
  }

  drawMap(map: TileMap | World, options: DrawMapOptions = {}): void {
    const { canvas, globalAlpha } = this.#context;
    const frame = isWorld(map) ? map.frameIn(viewOf(map.grid)) : mapFrame(map);
    this.#state.request.take(map, { ...options, parallax: false });
    Object.assign(this.#state, { view: viewOf(groundOf(map)), projection: "authored", pixelRatio: 1 });
    translate(this.#placement(options), -frame.x, -frame.y, this.#state.viewToCanvas);
    this.#paint(canvas.width, canvas.height, globalAlpha, (painter) => {
      // Fog over a minimap must not cover the game round it.
      this.#state.litArea = snapBox(boxThrough(this.#state.viewToCanvas, frame));
      this.#traversal.paint(map, painter);
    });
  }

  drawTile(map: TileMap, gid: number, options: DrawTileOptions = {}): void {
    const context = this.#context;
    const placement = this.#placement(options);
    const art = Scene.of(checkMap(map)).art.inCell(gid);
    this.#paint(context.canvas.width, context.canvas.height, context.globalAlpha, (painter) => {
      if (!art) return;
      const tile = { art, x: -art.box.x, y: -art.box.y };
      painter.stamper.stampTiles(
        context,
        [tile],
        placement,
        options.time ?? performance.now(),
        undefined,
        this.smoothing ? "smooth" : "exact",
      );
    });
  }

  destroy(): void {
    this.#cache.clear();
    this.#painter = undefined;
  }

  #placement({ x = 0, y = 0, scale = 1 }: DrawTileOptions): Affine {
    if (!Number.isFinite(x + y + scale)) throw badArgument("x, y and scale must be finite numbers.");
    const placement = { a: scale, b: 0, c: 0, d: scale, e: x, f: y };
    return multiply(this.#context.getTransform(), placement, placement);
  }

  #paint(width: number, height: number, alpha: number, paint: (painter: CanvasPainter) => void): void {
    const context = this.#context;
    const painter = this.#painter;
    if (!painter) throw badArgument("This renderer has been destroyed.");
    painter.alpha = alpha;
    painter.shading.opaque = false;
    this.#state.litArea = undefined;
    Object.assign(this.#state.canvas, { width, height });
    this.#state.smoothing = this.smoothing;
    this.#cache.tick();
    context.save();
    try {
      context.resetTransform();
      context.globalAlpha = alpha;
      context.globalCompositeOperation = "source-over";
      context.shadowColor = "transparent";
      context.setLineDash([]);
      paint(painter);
    } finally {
      painter.shading.cancel();
      context.restore();
    }
  }
}
