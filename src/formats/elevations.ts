import { quote } from "../core/errors.ts";
import { namedValue } from "../core/named-property.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { Source } from "./source.ts";

/** Warns of an elevation that was typed as text, which is what a new property in Tiled is. */
export function warnOfTextElevations(map: TileMap, source: Source): void {
  for (const layer of map.allLayers()) {
    const value = namedValue(layer.properties, "elevation");
    if (typeof value !== "string" || !Number(value)) continue;
    source.warn(
      "invalid",
      `The elevation of layer ${quote(layer.name)} is the text ${quote(value)}, so it counts as 0. Make it a number.`,
    );
  }
}
