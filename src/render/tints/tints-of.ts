import type { Layer } from "../../core/layer.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { LayerTints } from "./layer-tints.ts";

/** A layer's tints, if it has ever had any. Renderers reach them only through this, so a page that tints nothing loads none of their code. */
export function tintsOf(layer: Layer): LayerTints | undefined {
  return (layer as TileLayer).tints as LayerTints | undefined;
}

/** Whether any cell of a layer is tinted or faded now. */
export function hasTints({ layer }: { readonly layer: TileLayer }): boolean {
  return !!tintsOf(layer)?.inUse;
}
