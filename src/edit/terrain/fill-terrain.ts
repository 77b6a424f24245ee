import { badArgument, checkWhole, quote } from "../../core/errors.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { WangColor, WangSet } from "../../core/wang.ts";
import { cellToGround, groundToCell } from "../../grid/ground.ts";
import { axesOf } from "../paint/axes.ts";
import { paintableArea, type PaintOptions } from "../paint/cell-writer.ts";
import { findSet, markOf } from "./find-set.ts";
import { chooseTile } from "./ground.ts";
import { FURTHEST } from "./paint-terrain.ts";
import { sharersOf, TOWARDS } from "./spots.ts";
import { NO_TILE, type Pattern, WangTable } from "./wang-table.ts";

/** How to fill a layer with terrain. An infinite map needs `within`. */
export interface FillTerrainOptions extends PaintOptions {
  /** A whole number that, with the place, chooses among a pattern's tiles. Default: 0. */
  seed?: number | undefined;
}

/**
 * Fills a layer with the terrain that a function gives for each cell, or null for none. Cells count from the origin of the
 * ground and not of the map, and the function is asked about a few beyond the edges. So maps that are filled from one
 * function join with no seam, in any order.
 *
 * In a corner set, a cell's terrain goes to its top left corner. In other sets, an edge or corner takes the terrain of the
 * cells that share it; where those differ, null wins, and then the colour that comes first in the set. Terrains that have
 * no tile together get those that lead from one to the other between them.
 *
 * @example fillTerrain(ground, "Shore", (col, row) => (noise(col / 20, row / 20) > 0 ? "Grass" : "Water"), { seed });
 */
export function fillTerrain(
  layer: TileLayer,
  wangSet: WangSet | string,
  terrainOf: (col: number, row: number) => WangColor | string | null,
  options: FillTerrainOptions = {},
): void {
  const area = paintableArea("fillTerrain", layer, options, "seed");
  const { map } = layer;
  if (!map) throw badArgument(`Layer ${quote(layer.name)} is in no map, so it has no terrains.`);
  if (!map.bounds && !options.within)
    throw badArgument(
      `Layer ${quote(layer.name)} has no bounds to fill. Give fillTerrain a region as within.`,
    );
  if (typeof terrainOf !== "function")
    throw badArgument(`fillTerrain takes a function of a column and a row, not ${quote(terrainOf)}.`);
  const seed = checkWhole("seed", options.seed ?? 0, -Number.MAX_SAFE_INTEGER);
  const { tileset, firstgid, set } = findSet([map], wangSet);
  const table = WangTable.of(tileset, set);
  const gids = layer.read(area);
  if (gids.length === 0) return;

  const centre = cellToGround(map, 0, 0);
  const origin = groundToCell(map, centre.x + map.x, centre.y + map.y);
  const [left, top] = [origin.col + area.col, origin.row + area.row];
  const axes = axesOf(map);
  const corners = [0, area.width - 1].flatMap((col) =>
    [0, area.height - 1].map((row) => axes.toAxial({ col: left + col, row: top + row })),
  );
  const rounds = roundsFor(table, set);
  // On a staggered grid, a cell beside a corner may lie one further out.
  const pad = rounds + (axes.staggered ? 2 : 1);
  const [us, vs] = [corners.map(([u]) => u), corners.map(([, v]) => v)];
  const [firstU, firstV] = [Math.min(...us) - pad, Math.min(...vs) - pad];
  const [across, down] = [Math.max(...us) + pad - firstU + 1, Math.max(...vs) + pad - firstV + 1];

  const marks = new Map<unknown, number>();
  let field: Uint16Array = new Uint16Array(across * down);
  for (let at = 0; at < field.length; at++) {
    const { col, row } = axes.toCell(firstU + (at % across), firstV + Math.floor(at / across));
    const color = terrainOf(col + 0, row + 0);
    if (!marks.has(color)) marks.set(color, markOf(set, color));
    field[at] = marks.get(color)!;
  }
  for (let round = 0; round < rounds; round++) field = withTransitions(field, across, table, set);

  // For each spot, the offsets in the field of the cells that decide it.
  const deciders = table.spots.map((spot) => {
    const offsets = sharersOf([0, 0], spot).map(([[du, dv]]) => dv * across + du);
    return set.type === "corner" ? [Math.max(...offsets)] : offsets;
  });
  const patterns = new Map<number | string, Pattern>();
  const wanted = TOWARDS.map(() => 0);
  const base = set.colors.length + 1;
  const mixed = seed ^ Math.floor(seed / 2 ** 32);
  for (let index = 0; index < gids.length; index++) {
    const cell = { col: left + (index % area.width), row: top + Math.floor(index / area.width) };
    const [u, v] = axes.toAxial(cell);
    const at = (v - firstV) * across + u - firstU;
    let number = 0;
    for (let each = 0; each < deciders.length; each++) {
      let mark = base;
      for (const offset of deciders[each]!) mark = Math.min(mark, field[at + offset]!);
      wanted[table.spots[each]!] = mark;
      number = number * base + mark;
    }
    // Text for every cell would take most of the time.
    const key = Number.isSafeInteger(number) ? number : wanted.join();
    let pattern = patterns.get(key);
    if (!pattern) patterns.set(key, (pattern = table.nearest(wanted)));
    const tile = chooseTile(pattern, cell.col, cell.row, mixed);
    gids[index] = tile === NO_TILE ? 0 : tile + firstgid;
  }
  layer.write(area, gids);
}

/** How many cells a transition may have to push outwards: none if all terrains have tiles together. */
function roundsFor(table: WangTable, { colors }: WangSet): number {
  let longest = 0;
  for (let mark = 0; mark <= colors.length; mark++)
    longest = Math.max(longest, ...table.distancesFrom(mark).filter(Number.isFinite));
  return longest > 1 ? Math.min(longest, FURTHEST) : 0;
}

/**
 * Where neighbours have no tile together, the one that is further from the set's base terrain takes the next terrain on the
 * way from the other. Each cell looks only at the old values beside it, so the result does not depend on where the field ends.
 */
function withTransitions(
  field: Uint16Array,
  across: number,
  table: WangTable,
  { colors }: WangSet,
): Uint16Array {
  const distances = Array.from({ length: colors.length + 1 }, (_, mark) => table.distancesFrom(mark));
  const ranks = distances[table.base]!.map((steps, mark) => Math.min(steps, 2 ** 16) * 2 ** 16 + mark);
  const offsets = TOWARDS.map(([du, dv]) => dv * across + du);
  const next = field.slice();
  for (let at = across + 1; at < field.length - across - 1; at++) {
    const own = field[at]!;
    const steps = distances[own]!;
    let other = own;
    for (let side = 0; side < offsets.length; side++) {
      const mark = field[at + offsets[side]!]!;
      if (mark !== own && steps[mark]! > 1 && steps[mark]! < Infinity && ranks[mark]! < ranks[other]!)
        other = mark;
    }
    if (other !== own)
      next[at] = distances[other]!.findIndex((step, mark) => step === 1 && steps[mark] === steps[other]! - 1);
  }
  return next;
}
