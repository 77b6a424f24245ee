import type { ImageLayer } from "../core/image-layer.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { groundOf, isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import { type DepthStage, GAP, planOf } from "./depth/draw-plan.ts";
import { orderByDepth } from "./depth/order.ts";
import { Sorter } from "./depth/sorter.ts";
import type { DrawState } from "./draw-state.ts";
import { empty } from "./lists.ts";
import type { Overlaid } from "./overlay.ts";
import type { Painter } from "./painter.ts";
import { isPlain, isTiles, Scene, type SceneEntry } from "./scene.ts";

/** How each world is traversed. A world gets that when it is loaded, so that a renderer alone carries none of the code. */
export const worldTraversals = new WeakMap<World, (traversal: Traversal, painter: Painter) => void>();

/** Goes through a scene from back to front, joins tile layers into runs, and hands each thing to a painter. */
export class Traversal {
  readonly state: DrawState;
  readonly sorter = new Sorter();
  readonly #run: SceneEntry<TileLayer>[] = [];

  constructor(state: DrawState) {
    this.state = state;
  }

  /** Paints what the state's request has taken in. */
  paint(map: TileMap | World, painter: Painter): void {
    const { state } = this;
    const { viewToCanvas: m, canvas, stats, request } = state;
    stats.drawCalls = stats.chunks = stats.uploads = 0;
    state.scene = Scene.of(groundOf(map));
    state.createSurface = painter.createSurface;
    state.inWorld = isWorld(map);
    state.time = request.options.time ?? performance.now();
    state.shapes = request.options.shapes ?? false;
    try {
      if (canvas.width === 0 || canvas.height === 0 || m.a * m.d === m.b * m.c) return;
      painter = request.options.lighting?.over(state, painter) ?? painter;
      if (isWorld(map)) worldTraversals.get(map)!(this, painter);
      else this.#paintMap(map, painter);
      painter.endLight?.();
    } finally {
      empty(this.#run);
      this.sorter.release();
      request.release();
      state.scene = undefined!;
    }
  }

  /** Paints a layer whole. A tile layer may wait in a run, for the next call or for `paintRun`. */
  paintLayer(entry: SceneEntry, painter: Painter): void {
    const run = this.#run;
    if (!this.state.request.draws(entry)) return;
    if (isTiles(entry)) {
      if (entry.layer.chunks.sizeCeiling === 0) return;
      if (run.length > 0 && !this.#joins(entry, painter)) this.paintRun(painter);
      run.push(entry);
    } else {
      this.paintRun(painter);
      this.state.aim(entry);
      if (entry.layer.type === "object") painter.paintObjects(entry as SceneEntry<ObjectLayer>, true);
      else painter.paintImage(entry as SceneEntry<ImageLayer>);
    }
  }

  /** Paints the tile layers that are waiting. */
  paintRun(painter: Painter): void {
    if (this.#run.length === 0) return;
    this.state.aim(this.#run[0]);
    if (this.state.isDistant(this.#run[0]!)) painter.paintOverview(this.#run);
    else painter.paintTiles(this.#run);
    empty(this.#run);
  }

  /** Paints the layers of a stage that are too distant to be worth sorting. */
  paintDistant({ floors, standing }: DepthStage, painter: Painter): void {
    for (const entry of floors) if (this.state.isDistant(entry)) this.paintLayer(entry, painter);
    for (const entry of standing) if (this.state.isDistant(entry)) this.paintLayer(entry, painter);
    this.paintRun(painter);
  }

  /** Paints the text and shapes of a stage's object layers, which are not figures. */
  paintCaptions(stage: DepthStage, painter: Painter): void {
    for (const entry of stage.standing) {
      if (entry.layer.type !== "object" || !this.state.request.draws(entry)) continue;
      this.state.aim(entry);
      painter.paintObjects(entry as SceneEntry<ObjectLayer>, false);
    }
  }

  paintOverlays(painter: Painter, over: Overlaid): void {
    const { state } = this;
    painter.endLight?.();
    const own = { ...state.stats };
    for (const overlay of state.request.options.overlays ?? []) {
      if (overlay.visible) painter.paintOverlay((pen) => overlay.paint(state, pen, over));
      Object.assign(state.stats, own);
    }
  }

  #paintMap(map: TileMap, painter: Painter): void {
    const { state } = this;
    const { scene, view, request } = state;
    const { from, to, part, sprites, guests, overlays } = request.options;
    const sorts = sprites !== undefined || guests !== undefined || view.topsOnly;
    const plan = planOf(scene, sorts ? request.hosts : undefined, request.lowestOn(map));
    let first = from === undefined ? -Infinity : scene.extentOf(from).first;
    let last = to === undefined ? Infinity : scene.extentOf(to).last + GAP;
    if (part === "below-actors") last = Math.min(last, plan.gap);
    if (part === "above-actors") first = Math.max(first, plan.gap + GAP);

    for (const step of plan.steps) {
      if (step.position < first || step.position > last) continue;
      if ("layer" in step) {
        this.paintLayer(step, painter);
      } else if (request.actors.length + step.floors.length + step.standing.length > 0) {
        this.paintDistant(step, painter);
        state.aim(undefined);
        const figures = this.sorter.withActors(state, plan, step);
        painter.paintFigures(figures, orderByDepth(figures, state));
        this.paintCaptions(step, painter);
      }
    }
    this.paintRun(painter);
    if (overlays) this.paintOverlays(painter, "map");
  }

  #joins(next: SceneEntry<TileLayer>, painter: Painter): boolean {
    const first = this.#run[0]!;
    const distant = this.state.isDistant(first);
    if (!this.#moveTogether(first, next) || distant !== this.state.isDistant(next)) return false;
    return distant ? isPlain(first) && isPlain(next) : painter.canJoin(first, next, this.#run.length);
  }

  #moveTogether(a: SceneEntry, b: SceneEntry): boolean {
    return (
      a.blendMode === "normal" &&
      b.blendMode === "normal" &&
      (a.elevation === b.elevation || this.state.view.lift === 0) &&
      a.offsetX === b.offsetX &&
      a.offsetY === b.offsetY &&
      a.parallaxX === b.parallaxX &&
      a.parallaxY === b.parallaxY &&
      a.scales === b.scales
    );
  }
}
