import { isDerivedLayer } from "../../core/derived.ts";
import { checkKeys, checkWhole } from "../../core/errors.ts";
import type { Layer } from "../../core/layer.ts";
import type { LayerParent } from "../../core/layer-tree.ts";
import { printRules, RULES } from "../../core/rule-set.ts";
import { checkMap, type TileMap } from "../../core/tile-map.ts";
import { followCovers, isCover, planesOf } from "../../grid/stacks/covers.ts";
import { assignValues, blankLayer, mapWith, PROPERTY, valuesOf } from "../values.ts";
import { hasRules, readRules } from "./read-rules.ts";

/**
 * Makes an empty level with the layers, rules and fields of another, and the very same tilesets. Its size is in cells,
 * and by default the other's. Fill its IntGrid layers, and call `applyRules`.
 *
 * @example const cave = emptyLevel(await loadMap("game.ldtk"), { width: 64, height: 64 });
 */
export function emptyLevel(model: TileMap, size: { width?: number; height?: number } = {}): TileMap {
  checkKeys("emptyLevel", size, ["width", "height"]);
  const width = checkWhole("width", size.width ?? checkMap(model).width, 1);
  const height = checkWhole("height", size.height ?? model.height, 1);
  const [pixelWidth, pixelHeight] = [width * checkMap(model).tileWidth, height * model.tileHeight];
  // LDtk's own properties tell one level from the others.
  const values = new Map([...valuesOf(model)].filter(([key]) => !key.startsWith(`${PROPERTY}ldtk:`)));
  const own = {
    width,
    height,
    x: 0,
    y: 0,
    parallaxOriginX: pixelWidth / 2,
    parallaxOriginY: pixelHeight / 2,
  };
  const map = mapWith(new Map([...values, ...Object.entries(own)]));
  map.customTypes = model.customTypes;
  for (const { tileset, firstgid } of model.tilesets) map.addTileset(tileset, firstgid);

  const shifts = new Map<string, readonly number[]>();
  const copyLayers = (parent: LayerParent, layers: readonly Layer[]): void => {
    for (const layer of layers) {
      if (layer.type === "image" || isCover(layer) || isDerivedLayer(layer)) continue;
      const copy = parent.addLayer(assignValues(blankLayer(layer.type), valuesOf(layer)));
      if (layer.type === "group" && copy.type === "group") {
        const main = planesOf(layer).slice(0, 1);
        copyLayers(copy, hasRules(layer) ? main : layer.layers);
      }
      if (!hasRules(layer)) continue;
      // The new level is whole cells, and has never been resized.
      const rules = readRules(layer);
      const offset = rules.offset.map((pixels, axis) => pixels - rules.shift[axis]!);
      copy.properties.set(
        RULES,
        printRules({ ...rules, offset: [offset[0]!, offset[1]!], shift: [0, 0], overhang: [0, 0] }),
      );
      unshift(copy, rules.shift);
      shifts.set(rules.source, rules.shift);
    }
  };
  copyLayers(map, model.layers);
  for (const [name, shift] of shifts) unshift(map.tileLayer(name), shift);
  followCovers(map);
  return map;
}

function unshift(layer: Layer, [x = 0, y = 0]: readonly number[]): void {
  layer.offsetX -= x;
  layer.offsetY -= y;
}
