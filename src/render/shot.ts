import { badArgument, checkChoice, quote } from "../core/errors.ts";
import type { ImageLayer } from "../core/image-layer.ts";
import { isAmong } from "../core/layer-lineage.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { type Affine, identity, invert, multiply, transformedBox, translate } from "../grid/affine.ts";
import type { MapView, ProjectionChoice } from "../grid/map-view.ts";
import { emptyRect } from "../grid/rect.ts";
import { groundOf, isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import { type Camera, checkCamera } from "./camera.ts";
import type { Actor, Figure } from "./depth/figure.ts";
import { GAP, type DrawPlan, planOf, type DepthStage } from "./depth/draw-plan.ts";
import { Sorter } from "./depth/sorter.ts";
import { empty } from "./lists.ts";
import { type ObjectItem, OUTLINE_WIDTH } from "./object-list.ts";
import type { OverlayPen } from "./overlay.ts";
import { snapIfWhole, toPixel } from "./pixel-snap.ts";
import type { DrawOptions, DrawStats } from "./renderer.ts";
import { type SceneEntry, isPlain, Scene } from "./scene.ts";

/** Tile layers that follow one another and move together, so that a back end can treat them as one. */
export type Run = readonly SceneEntry<TileLayer>[];

/** How a back end gets pixels out. Each call finds the shot aimed at what is to be painted. Lists must not be kept. */
export interface Painter {
  /** Whether a layer may be the `count + 1`th of a run that starts with `first`. */
  canJoin(first: SceneEntry<TileLayer>, next: SceneEntry<TileLayer>, count: number): boolean;
  paintTiles(run: Run): void;
  /** For a run that `isDistant`. It is one layer, or several that are plain. */
  paintOverview(run: Run): void;
  /** Without `tiles`, only text and shapes, since the rest have been painted as figures. */
  paintObjects(entry: SceneEntry<ObjectLayer>, tiles: boolean): void;
  paintImage(entry: SceneEntry<ImageLayer>): void;
  paintFigures(figures: readonly Figure[]): void;
  paintOverlay(paint: (pen: OverlayPen) => void): void;
}

/** The options of a frame in which a back end has actors of its own beside the sprites. */
export interface ShotOptions extends DrawOptions {
  guests?: Iterable<Actor> | undefined;
}

const NO_OPTIONS: ShotOptions = {};
const PARTS = ["below-actors", "above-actors"];

/** One draw of a map or a world: which layers, in which order, and where each lands. A renderer reuses one, to make no garbage. */
export class Shot {
  /** From the map's view to canvas pixels. `look` sets this, `view`, `projection`, `canvas` and `pixelRatio`. */
  readonly viewToCanvas = identity();
  view!: MapView;
  projection: ProjectionChoice = "authored";
  /** The canvas, in its own pixels. */
  readonly canvas = emptyRect();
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
  readonly actors: Actor[] = [];
  /** The height of the lowest of them that is on no layer. */
  lowestActor = Infinity;
  /** What overlays are being painted over: a map alone, each map of a world in turn, and last that world's grid. */
  overlaid: "map" | "member" | "world" = "map";
  /** Whether other maps may lie against the edges of the one being painted. */
  inWorld = false;
  readonly sorter = new Sorter();
  readonly stats: DrawStats = { drawCalls: 0, chunks: 0, uploads: 0 };
  #scene: Scene | undefined;
  #options = NO_OPTIONS;
  readonly #run: SceneEntry<TileLayer>[] = [];
  readonly #hosts: number[] = [];
  readonly #upright = identity();
  readonly #box = emptyRect();

  /** The scene being painted. */
  get scene(): Scene {
    return this.#scene!;
  }

  /** Takes in a frame's options. It throws for what would go wrong in mid-frame, so that the canvas is left as it was. */
  prepare(map: TileMap | World, options: ShotOptions): void {
    const { time = 0, layers, from, to, part, sprites, guests, overlays } = options;
    if (!Number.isFinite(time))
      throw badArgument(`time must be a number of milliseconds, not ${quote(time)}.`);
    const scene = Scene.of(groundOf(map));
    // Which layers a world has depends on which maps are loaded, so names can't be checked.
    const world = isWorld(map);
    scene.checkLayers(layers, world);
    if (world && (from ?? to) !== undefined)
      throw badArgument("A world has no one list of layers for `from` and `to`. Use `layers` or `part`.");
    const first = from === undefined ? 0 : scene.extentOf(from).first;
    if (to !== undefined && scene.extentOf(to).last < first)
      throw badArgument("A range of layers runs from the back to the front, but here `to` is behind `from`.");
    if (part !== undefined) checkChoice("a part", part, PARTS);
    if (overlays && !overlays.every?.((overlay) => typeof overlay?.paint === "function"))
      throw badArgument("overlays must be a list, such as [new DebugOverlay()].");
    empty(this.actors);
    empty(this.#hosts);
    this.lowestActor = Infinity;
    if (sprites) this.#admit(world ? undefined : scene, sprites);
    if (guests) this.#admit(world ? undefined : scene, guests);
  }

  /** Takes its view of a map from a camera. */
  look(map: TileMap | World, camera: Camera, smoothing: boolean): void {
    this.view = checkCamera(camera).aim(groundOf(map), !smoothing, this.viewToCanvas);
    this.projection = camera.projection;
    this.canvas.width = camera.canvasWidth;
    this.canvas.height = camera.canvasHeight;
    this.pixelRatio = camera.pixelRatio;
    this.smoothing = smoothing;
  }

  /** The lowest actor's height above a map, in the map's pixels. It stops at 0, since handing on Infinity would make garbage. */
  lowestOn(map: TileMap): number {
    return Math.min(0, (this.lowestActor - map.z) / map.scale);
  }

  /** Hands a painter what `prepare` took in, back to front. */
  paint(map: TileMap | World, options: ShotOptions, painter: Painter): void {
    const { viewToCanvas: m, canvas, stats } = this;
    stats.drawCalls = stats.chunks = stats.uploads = 0;
    this.#scene = Scene.of(groundOf(map));
    this.#options = options;
    this.inWorld = isWorld(map);
    this.time = options.time ?? performance.now();
    this.shapes = options.shapes ?? false;
    try {
      if (canvas.width === 0 || canvas.height === 0 || m.a * m.d === m.b * m.c) return;
      if (isWorld(map)) return map.paint(this, options, painter);
      const sorts = options.sprites !== undefined || options.guests !== undefined || this.view.topsOnly;
      this.#paintSteps(planOf(this.#scene, sorts ? this.#hosts : undefined, this.lowestOn(map)), painter);
      if (options.overlays) this.paintOverlays(painter, "map");
    } finally {
      empty(this.#run);
      empty(this.actors);
      this.sorter.release();
      this.#scene = undefined;
      this.#options = NO_OPTIONS;
    }
  }

  /** Goes on with another map of a world. A run that is waiting must be painted first. */
  turnTo(scene: Scene, view: MapView, viewToCanvas: Readonly<Affine>): void {
    this.#scene = scene;
    this.view = view;
    translate(viewToCanvas, 0, 0, this.viewToCanvas);
  }

  /** Whether a layer passes `layers` and `hideCollision`. */
  draws({ layer, role }: SceneEntry): boolean {
    const { layers, hideCollision } = this.#options;
    return !(hideCollision && role === "collision") && (!layers || isAmong(layer, layers));
  }

  /** Aims at a layer, or with none at the view itself. */
  aim(entry: SceneEntry | undefined): void {
    const { toCanvas, canvas, view } = this;
    translate(this.viewToCanvas, 0, entry ? -view.lift * entry.elevation : 0, toCanvas);
    if (entry) {
      if (view.crossed) multiply(toCanvas, view.fromPicture, toCanvas);
      if (this.#options.parallax !== false && (entry.parallaxX !== 1 || entry.parallaxY !== 1))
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

  /** Paints a layer whole. A tile layer may wait in a run, for the next call or for `paintRun`. */
  paintLayer(entry: SceneEntry, painter: Painter): void {
    const run = this.#run;
    if (!this.draws(entry)) return;
    if (isTiles(entry)) {
      if (entry.layer.chunks.size === 0) return;
      if (run.length > 0 && !this.#joins(entry, painter)) this.paintRun(painter);
      run.push(entry);
    } else {
      this.paintRun(painter);
      this.aim(entry);
      if (entry.layer.type === "object") painter.paintObjects(entry as SceneEntry<ObjectLayer>, true);
      else painter.paintImage(entry as SceneEntry<ImageLayer>);
    }
  }

  /** Paints the tile layers that are waiting. */
  paintRun(painter: Painter): void {
    if (this.#run.length === 0) return;
    this.aim(this.#run[0]);
    if (this.isDistant(this.#run[0]!)) painter.paintOverview(this.#run);
    else painter.paintTiles(this.#run);
    empty(this.#run);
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

  /** Paints the layers of a stage that are too distant to be worth sorting. */
  paintDistant({ floors, standing }: DepthStage, painter: Painter): void {
    for (const entry of floors) if (this.isDistant(entry)) this.paintLayer(entry, painter);
    for (const entry of standing) if (this.isDistant(entry)) this.paintLayer(entry, painter);
    this.paintRun(painter);
  }

  /** Paints the text and shapes of a stage's object layers, which are not figures. */
  paintCaptions(stage: DepthStage, painter: Painter): void {
    for (const entry of stage.standing) {
      if (entry.layer.type !== "object" || !this.draws(entry)) continue;
      this.aim(entry);
      painter.paintObjects(entry as SceneEntry<ObjectLayer>, false);
    }
  }

  paintOverlays(painter: Painter, over: Shot["overlaid"]): void {
    const own = { ...this.stats };
    this.overlaid = over;
    for (const overlay of this.#options.overlays ?? []) {
      if (overlay.visible) painter.paintOverlay((pen) => overlay.paint(this, pen));
      Object.assign(this.stats, own);
    }
  }

  #admit(scene: Scene | undefined, actors: Iterable<Actor>): void {
    if (!(Symbol.iterator in Object(actors)))
      throw badArgument("sprites must be a list or a set, such as [hero].");
    for (const actor of actors) {
      if (typeof actor?.figureIn !== "function")
        throw badArgument(
          `sprites holds ${quote(actor)}, which is not a Sprite of Tilewright's. For one of Pixi's, use addActor().`,
        );
      actor.check();
      const host = actor.layer === undefined ? undefined : scene?.extentOf(actor.layer).last;
      if (host !== undefined && !this.#hosts.includes(host)) this.#hosts.push(host);
      if (actor.layer === undefined && actor.z < this.lowestActor) this.lowestActor = actor.z;
      this.actors.push(actor);
    }
  }

  #paintSteps(plan: DrawPlan, painter: Painter): void {
    const { from, to, part } = this.#options;
    let first = from === undefined ? -Infinity : this.scene.extentOf(from).first;
    let last = to === undefined ? Infinity : this.scene.extentOf(to).last + GAP;
    if (part === "below-actors") last = Math.min(last, plan.gap);
    if (part === "above-actors") first = Math.max(first, plan.gap + GAP);

    for (const step of plan.steps) {
      if (step.position < first || step.position > last) continue;
      if ("layer" in step) {
        this.paintLayer(step, painter);
      } else if (this.actors.length + step.floors.length + step.standing.length > 0) {
        this.paintDistant(step, painter);
        this.aim(undefined);
        painter.paintFigures(this.sorter.sort(this, plan, step));
        this.paintCaptions(step, painter);
      }
    }
    this.paintRun(painter);
  }

  #scroll({ parallaxX, parallaxY }: SceneEntry): void {
    const { toCanvas: m, canvas } = this;
    const { parallaxOriginX, parallaxOriginY } = this.scene.map;
    const { a, b, c, d, e, f } = invert(m, this.fromCanvas);
    const x = (1 - parallaxX) * ((a * canvas.width + c * canvas.height) / 2 + e - parallaxOriginX);
    const y = (1 - parallaxY) * ((b * canvas.width + d * canvas.height) / 2 + f - parallaxOriginY);
    // Like the camera, parallax moves hard pixels by whole ones.
    m.e += this.smoothing ? m.a * x + m.c * y : toPixel(m.a * x + m.c * y);
    m.f += this.smoothing ? m.b * x + m.d * y : toPixel(m.b * x + m.d * y);
  }

  #joins(next: SceneEntry<TileLayer>, painter: Painter): boolean {
    const first = this.#run[0]!;
    const distant = this.isDistant(first);
    if (!this.#moveTogether(first, next) || distant !== this.isDistant(next)) return false;
    return distant ? isPlain(first) && isPlain(next) : painter.canJoin(first, next, this.#run.length);
  }

  #moveTogether(a: SceneEntry, b: SceneEntry): boolean {
    return (
      a.blendMode === "normal" &&
      b.blendMode === "normal" &&
      (a.elevation === b.elevation || this.view.lift === 0) &&
      a.offsetX === b.offsetX &&
      a.offsetY === b.offsetY &&
      a.parallaxX === b.parallaxX &&
      a.parallaxY === b.parallaxY
    );
  }
}

function isTiles(entry: SceneEntry): entry is SceneEntry<TileLayer> {
  return entry.layer.type === "tile";
}
