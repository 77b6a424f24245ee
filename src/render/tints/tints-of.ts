import type { TileLayer } from "../../core/tile-layer.ts";
import type { LayerTints } from "./layer-tints.ts";

/** A layer's tints, if it has ever had any. Renderers reach them only through this, so a page that tints nothing loads none of their code. */
export function tintsOf(layer: TileLayer): LayerTints | undefined {
  return layer.tints as LayerTints | undefined;
}
