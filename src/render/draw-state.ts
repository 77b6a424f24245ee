import type { Rect } from "../core/geometry.ts";
import type { TileMap } from "../core/tile-map.ts";
import { type Affine, identity, invert, multiply, transformedBox, translate } from "../grid/affine.ts";
import type { MapView, ProjectionChoice } from "../grid/map-view.ts";
import { emptyRect } from "../grid/rect.ts";
import { groundOf } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import { type Camera, checkCamera } from "./camera.ts";
import type { Figure } from "./depth/figure.ts";
import { DrawRequest } from "./draw-request.ts";
import { type ObjectItem, OUTLINE_WIDTH } from "./object-list.ts";
import { snapIfWhole, toPixel } from "./pixel-snap.ts";
import type { DrawStats } from "./renderer.ts";
import { isTiles, type Scene, type SceneEntry } from "./scene.ts";
import type { CreateSurface } from "./surface.ts";

/** What a back end paints by: the current map and layer, and where they land on the canvas. A renderer reuses one. */
export class DrawState {
  readonly request = new DrawRequest();
  /** The scene being painted. It is let go between draws. */
  scene!: Scene;
  /** The painter's way to make a canvas. */
  createSurface!: CreateSurface;
  /** From the map's view to canvas pixels. `look` sets this, `view`, `projection`, `canvas` and `pixelRatio`. */
  readonly viewToCanvas = identity();
  view!: MapView;
  projection: ProjectionChoice = "authored";
  /** The canvas, in its own pixels. */
  readonly canvas = emptyRect();
  /** The part of it that is to be lit, if that is not all. */
  declare litArea: Readonly<Rect> | undefined;
  /** Whether an earlier draw has lit what is on the canvas, so that this one must light only what it paints. */
  declare isLitAlready: boolean | undefined;
  /** Whether the canvas may hold other maps, which this one's light must leave alone. */
  declare sharesCanvas: boolean | undefined;
  pixelRatio = 1;
  smoothing = false;
  time = 0;
  shapes = false;
  /** Whether every tile is drawn, however small. */
  exact = false;
  /** From the current layer's pixels, or for figures the view's, to canvas pixels. */
  readonly toCanvas = identity();
  /** The inverse of `toCanvas`. */
  readonly fromCanvas = identity();
  /** The box round what the canvas shows, in the same pixels. */
  readonly visible = emptyRect();
  /** Canvas pixels for each of those; the larger figure, if they are stretched. */
  scale = 1;
  /** Whether other maps may lie against the edges of the one being painted. */
  inWorld = false;
  readonly stats: DrawStats = { drawCalls: 0, chunks: 0, uploads: 0 };
  /** Reorders figures to save draw calls. The first sprite that blends sets it, so a page with none lacks the code. */
  declare regroup?: (
    figures: readonly Figure[],
    order: ArrayLike<number>,
    state: DrawState,
  ) => ArrayLike<number>;
  readonly #upright = identity();
  readonly #box = emptyRect();

  /** Takes its view of a map from a camera. */
  look(map: TileMap | World, camera: Camera, smoothing: boolean): void {
    this.view = checkCamera(camera).aim(groundOf(map), !smoothing, this.viewToCanvas);
    this.projection = camera.projection;
    this.canvas.width = camera.canvasWidth;
    this.canvas.height = camera.canvasHeight;
    this.pixelRatio = camera.pixelRatio;
    this.smoothing = smoothing;
  }

  /** Aims at a layer, or with none at the view itself. */
  aim(entry: SceneEntry | undefined): void {
    const { toCanvas, canvas, view } = this;
    translate(this.viewToCanvas, 0, entry ? 0 - view.lift * entry.elevation : 0, toCanvas);
    if (entry) {
      if (view.crossed) multiply(toCanvas, view.fromPicture, toCanvas);
      if (this.request.options.parallax !== false && (entry.parallaxX !== 1 || entry.parallaxY !== 1))
        this.#scroll(entry);
      translate(toCanvas, entry.offsetX, entry.offsetY, toCanvas);
      // Objects are rounded one by one, as in Tiled, and so keep their layer's fraction.
      if (!this.smoothing && entry.layer.type !== "object") snapIfWhole(toCanvas);
    }
    const { a, b, c, d } = toCanvas;
    this.scale = Math.sqrt(Math.max(a * a + b * b, c * c + d * d));
    transformedBox(invert(toCanvas, this.fromCanvas), canvas.width, canvas.height, this.visible);
  }

  /** From the current layer's pixels to the canvas's for one of its objects, or undefined if that is out of view. */
  placeObject({ kind, box, foot }: ObjectItem): Affine | undefined {
    let transform = this.toCanvas;
    if (this.view.crossed && kind !== "shape") {
      // Only its foot is projected, so that it stays upright.
      const { e, f } = translate(transform, foot.x, foot.y, this.#upright);
      transform = Object.assign(this.#upright, this.viewToCanvas, { e, f });
      translate(transform, -foot.x, -foot.y, transform);
    }
    const shown = transformedBox(transform, box.width, box.height, this.#box);
    const x = shown.x + transform.a * box.x + transform.c * box.y;
    const y = shown.y + transform.b * box.x + transform.d * box.y;
    const across = x - OUTLINE_WIDTH < this.canvas.width && x + shown.width + OUTLINE_WIDTH > 0;
    return across && y - OUTLINE_WIDTH < this.canvas.height && y + shown.height + OUTLINE_WIDTH > 0
      ? transform
      : undefined;
  }

  /** Whether a layer is of tiles that are too small to make out: under 2 pixels a cell, and under 8 for the largest. */
  isDistant(entry: SceneEntry): boolean {
    const { a, b, c, d } = this.viewToCanvas;
    const { map } = this.scene;
    const squared = Math.max(a * a + b * b, c * c + d * d);
    if (squared > 1 / 16 || this.exact || !isTiles(entry)) return false;
    const { left, top, right, bottom } = this.scene.reachOf(entry.layer);
    return (
      Math.max(map.tileWidth, map.tileHeight, (right - left) / 4, (bottom - top) / 4) * Math.sqrt(squared) < 2
    );
  }

  #scroll({ parallaxX, parallaxY, scales }: SceneEntry): void {
    const { toCanvas: m, canvas } = this;
    const { map } = this.scene;
    const { a, b, c, d, e, f } = invert(m, this.fromCanvas);
    const x =
      (1 - parallaxX) * ((a * canvas.width + c * canvas.height) / 2 + e - (scales ? 0 : map.parallaxOriginX));
    const y =
      (1 - parallaxY) * ((b * canvas.width + d * canvas.height) / 2 + f - (scales ? 0 : map.parallaxOriginY));
    // Like the camera, parallax moves hard pixels by whole ones.
    m.e += this.smoothing ? m.a * x + m.c * y : toPixel(m.a * x + m.c * y);
    m.f += this.smoothing ? m.b * x + m.d * y : toPixel(m.b * x + m.d * y);
    // LDtk scales both axes by the sideways factor, from the level's corner.
    const scale = Math.max(0.01, parallaxX);
    if (scales) multiply(m, { a: scale, b: 0, c: 0, d: scale, e: 0, f: 0 }, m);
  }
}
