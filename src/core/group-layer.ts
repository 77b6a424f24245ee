import { type Layer, LayerBase, type LayerOptions } from "./layer.ts";
import { insertLayer } from "./layer-tree.ts";

/** A layer that holds other layers, and passes its visibility, opacity, tint, offset and parallax down to them. */
export class GroupLayer extends LayerBase {
  /** Tells this kind of layer from the others. */
  readonly type = "group";
  /** What it holds, back to front. */
  readonly layers: readonly Layer[] = Object.freeze([]);

  constructor(name: string, options: LayerOptions = {}) {
    super(name, options);
  }

  /** Puts a layer in this group, in front of the rest or at `index`. A layer that is elsewhere is moved. */
  addLayer<T extends Layer>(layer: T, index?: number): T {
    insertLayer(this, layer, index);
    return layer;
  }
}
