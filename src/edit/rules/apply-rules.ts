import { badArgument, checkKeys, quote } from "../../core/errors.ts";
import type { Cell } from "../../core/geometry.ts";
import { checkMap, type TileMap } from "../../core/tile-map.ts";
import { followCovers } from "../../grid/stacks/covers.ts";
import { AutoLayer, type Setting, type ValueReader } from "./auto-layer.ts";
import { hasRules } from "./read-rules.ts";

/** How to paint a map that is one piece of something larger. */
export interface ApplyRulesOptions {
  /** Where the map's first cell lies in the whole. Chance, noise and modulo go by that. The map remembers it. Default: (0, 0). */
  origin?: Cell | undefined;
  /**
   * Gives the value of an IntGrid layer at a cell of the whole that lies outside the map. Where it gives undefined, each
   * rule's own out-of-bounds value holds.
   */
  beyond?: ((col: number, row: number, layer: string) => number | undefined) | undefined;
}

const ORIGIN = ["ldtk:originCol", "ldtk:originRow"] as const;

/** The `beyond` that each map was last painted with. */
export const lastBeyond = new WeakMap<TileMap, ValueReader>();

/**
 * Paints an LDtk level's auto-layers from its IntGrid values, as LDtk does. It is an edit like any other, and touches only
 * the cells that differ. If it throws, the map is as it was. A map with no rules is left alone.
 *
 * Set a layer's `ldtk:seed` property for other random choices, or the level's biome field for another biome. Where an
 * IntGrid's cells are several of the map's, rules read the top-left one.
 *
 * @example
 * map.tileLayer("Walls").set(3, 4, 0);
 * applyRules(map);
 */
export function applyRules(map: TileMap, options: ApplyRulesOptions = {}): void {
  checkKeys("applyRules", options, ["origin", "beyond"]);
  const { origin = originOf(checkMap(map)) ?? { col: 0, row: 0 }, beyond = lastBeyond.get(map) } = options;
  const setting = settingOf(origin, beyond);
  const writes = autoLayersOf(checkMap(map), setting).map((layer) => layer.plan());
  followCovers(map);
  for (const write of writes) write();
  if (beyond) lastBeyond.set(map, beyond);
  const known = originOf(map);
  if (options.origin && (known?.col !== origin.col || known.row !== origin.row))
    map.properties.set(ORIGIN[0], origin.col).set(ORIGIN[1], origin.row);
}

/** The layers of a map that rules paint, with their rules run. */
export function autoLayersOf(map: TileMap, setting: Setting): AutoLayer[] {
  return map
    .allLayers()
    .filter(hasRules)
    .map((layer) => new AutoLayer(layer, setting));
}

/** The origin that a map was painted at, if it was given one. */
export function originOf({ properties }: TileMap): Cell | undefined {
  const [col, row] = ORIGIN.map((name) => properties.get(name));
  return typeof col === "number" && typeof row === "number" ? { col, row } : undefined;
}

/** Checks an origin and the values that a caller gives, which are by the cells of the whole. */
export function settingOf(origin: Cell, beyond: ValueReader | undefined): Setting {
  if (!Number.isSafeInteger(origin?.col) || !Number.isSafeInteger(origin.row))
    throw badArgument(`An origin is a whole { col, row }, not ${quote(origin)}.`);
  if (beyond === undefined) return { origin, beyond };
  if (typeof beyond !== "function") throw badArgument(`beyond must be a function, not ${quote(beyond)}.`);
  return {
    origin,
    beyond(col, row, layer) {
      const value = beyond(origin.col + col, origin.row + row, layer);
      if (value === undefined || (Number.isInteger(value) && value >= 0)) return value;
      throw badArgument(`beyond must give an IntGrid value, 0 or undefined, not ${quote(value)}.`);
    },
  };
}
