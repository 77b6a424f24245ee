import type { Rect } from "../../core/geometry.ts";
import type { Layer } from "../../core/layer.ts";
import type { DrawState } from "../draw-state.ts";
import { empty } from "../lists.ts";
import type { SceneEntry } from "../scene.ts";
import { poseIndexAt } from "../tile-art.ts";
import type { DepthStage, DrawPlan, Host } from "./draw-plan.ts";
import { type Figure, layFlat } from "./figure.ts";
import { LayerFigures } from "./layer-figures.ts";

/** Gathers what a stage shows. */
export class Sorter {
  readonly #layers = new WeakMap<Layer, LayerFigures>();
  readonly #figures: Figure[] = [];

  /** The figures of a stage that are in view, in no order. The state must be aimed at the view. The list is reused. */
  withActors(state: DrawState, plan: DrawPlan, stage: DepthStage): readonly Figure[] {
    const { scene } = state;
    const figures = this.gather(state, stage);
    const { actors } = state.request;
    for (let index = 0; index < actors.length; index++) {
      const actor = actors[index]!;
      const host = actor.layer === undefined ? undefined : plan.hostAt(scene.extentOf(actor.layer).last);
      const figure = host && host.stage !== stage ? undefined : actor.figureIn(state);
      if (figure && (host || plan.stageAt(figure.z) === stage)) addActor(figures, figure, state, host);
    }
    return figures;
  }

  /** The same without the actors. */
  gather(state: DrawState, stage: DepthStage): Figure[] {
    const { view } = state;
    empty(this.#figures);
    // All floors are sorted as if they had the farthest one's offset, so that those of one cell keep their order.
    let shift = Infinity;
    for (const { offsetX, offsetY } of stage.floors)
      shift = Math.min(shift, view.fromPicture.b * offsetX + view.fromPicture.d * offsetY);
    for (const entry of stage.floors) this.#addLayer(state, entry, shift);
    for (const entry of stage.standing) this.#addLayer(state, entry, undefined);
    return this.#figures;
  }

  /** Lets go of the last frame's figures, and so of their sprites and map. */
  release(): void {
    empty(this.#figures);
  }

  #addLayer(state: DrawState, entry: SceneEntry, depthShift: number | undefined): void {
    if (!state.request.draws(entry) || state.isDistant(entry)) return;
    const { scene, view, visible, time } = state;
    let known = this.#layers.get(entry.layer);
    if (!known?.matches(scene, view, entry, depthShift))
      this.#layers.set(entry.layer, (known = new LayerFigures(state, entry, depthShift)));
    for (const figure of known.near(visible, entry, state.shapes)) {
      if (!isIn(figure, visible)) continue;
      figure.pose = figure.art!.poses[poseIndexAt(figure.art!, time)];
      if (figure.pose) this.#figures.push(figure);
    }
  }
}

/** Adds an actor's figure to those of its stage, if it is in view. */
export function addActor(
  figures: Figure[],
  figure: Figure | undefined,
  state: DrawState,
  host: Host | undefined,
): void {
  if (!figure || !isIn(figure, state.visible)) return;
  if (host?.floor !== undefined) {
    layFlat(figure, state.view.lift);
    figure.z = Math.max(figure.z, host.floor);
  }
  figures.push(figure);
}

/** A pixel's margin allows for rounding to the canvas's own. */
function isIn({ left, top, right, bottom }: Figure, { x, y, width, height }: Rect): boolean {
  return left < x + width + 1 && right > x - 1 && top < y + height + 1 && bottom > y - 1;
}
