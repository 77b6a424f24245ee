import type { LayerOptions } from "../../core/layer.ts";
import { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import type { Source } from "../source.ts";
import type { Palette } from "./palette.ts";

/** What the parts of the reader share while they build one level. */
export interface LdtkReading {
  readonly project: Source;
  readonly map: TileMap;
  readonly palette: Palette;
  /** In pixels. The map is rounded up to whole cells. */
  readonly levelSize: { readonly width: number; readonly height: number };
}

/** Makes a tile layer, counted against the limits as if it were full, since writing it out makes it so. */
export function createTileLayer(
  { map }: LdtkReading,
  at: Source,
  name: string,
  options: LayerOptions,
): TileLayer {
  at.context.spend("layers", 1, at);
  at.context.spend("cells", map.width * map.height, at);
  return new TileLayer(name, options);
}
