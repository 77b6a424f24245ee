import type { Rect } from "../core/geometry.ts";
import type { Layer } from "../core/layer.ts";
import { groupOf } from "../core/layer-lineage.ts";
import { identity, transformedBox, translate } from "../grid/affine.ts";
import { DrawRequest } from "../render/draw-request.ts";
import { DrawState } from "../render/draw-state.ts";
import type { SceneEntry } from "../render/scene.ts";

/** A request for the layers of one game object, where some of a map's have objects of their own. */
class PartRequest extends DrawRequest {
  /** The layers and groups that are drawn apart: in a world, their names. */
  readonly apart = new Set<Layer | string>();
  /** Which of those is being drawn, or undefined for the rest of the map. */
  part: Layer | string | undefined;

  override draws(entry: SceneEntry): boolean {
    return super.draws(entry) && this.#partOf(entry.layer) === this.part;
  }

  #partOf(layer: Layer | undefined): Layer | string | undefined {
    if (!layer || this.apart.has(layer)) return layer;
    return this.apart.has(layer.name) ? layer.name : this.#partOf(groupOf(layer));
  }
}

const matrix = identity();

/** The state of a draw that is of part of a map, and perhaps on part of a canvas. */
export class PartState extends DrawState {
  override readonly request = new PartRequest();
  /** The part of the canvas outside which nothing shows. */
  viewport: Readonly<Rect> | undefined;

  override aim(entry: SceneEntry | undefined): void {
    super.aim(entry);
    if (!this.viewport) return;
    const { x, y, width, height } = this.viewport;
    transformedBox(translate(this.fromCanvas, x, y, matrix), width, height, this.visible);
  }
}
