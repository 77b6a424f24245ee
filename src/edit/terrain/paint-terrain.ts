import { badArgument, checkFinite, quote } from "../../core/errors.ts";
import type { Cell, Point } from "../../core/geometry.ts";
import { ID_MASK } from "../../core/gid.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import type { WangColor, WangSet } from "../../core/wang.ts";
import { cellToGround, groundToCell } from "../../grid/ground.ts";
import { isWithin } from "../copy-cells.ts";
import { type Axes, type Axial, axesOf } from "../paint/axes.ts";
import { checkCell, paintableArea, type PaintOptions } from "../paint/cell-writer.ts";
import { findSet, markOf } from "./find-set.ts";
import { TerrainGround } from "./ground.ts";
import { SpanningLayer, type WorldLayer } from "./spanning-layer.ts";
import { sharersOf, TOWARDS } from "./spots.ts";
import { type Marks, WangTable } from "./wang-table.ts";

/** A terrain to paint. */
export interface Terrain {
  /** A Wang set of one of the map's tilesets, or its name. */
  readonly set: WangSet | string;
  /** One of the set's colours, or its name. `null` erases. */
  readonly color: WangColor | string | null;
}

/** How many cells a transition may push outwards. A set that lacks a kind of corner would otherwise flood the map. */
export const FURTHEST = 4;

/**
 * Paints a terrain, and fits the tiles round it. A cell is painted whole, and a ground point paints the corner or edge
 * nearest to it. Painting one terrain over the same places gives the same tiles in any order. Returns the cells
 * that changed. With `{ world, layer }` it paints across the borders of maps, and cells are those of `world.grid`. It
 * then throws, and changes nothing, if the paint would reach a map that is not loaded.
 *
 * - It works with corner, edge and mixed sets. It uses flipped tiles where the tileset's `transformations` allow.
 * - Transitions between terrains that share no tile reach up to four cells out. Where two such terrains meet, the one
 *   that was painted later wins.
 * - A pattern that no tile shows gets the nearest tile. The wanted pattern is remembered while the map is open, and is
 *   not saved.
 * - A cell with no tile of the set takes its corners and edges from the tiles beside it, so painting there leaves no
 *   seam. Where no tile touches it, the cell counts as nothing if the set's tiles fade into nothing. In other sets, a
 *   hole of up to 32 cells across amid one terrain counts as that terrain, and open ground counts as the terrain that
 *   meets most others.
 * - In a set whose tiles don't fade into nothing, erasing empties the cells that are wholly erased. The tiles round
 *   them keep their terrain.
 *
 * @example paintTerrain(ground, [{ col: 3, row: 4 }], { set: "Land", color: "Sand" });
 */
export function paintTerrain(
  layer: TileLayer | WorldLayer,
  places: Iterable<Readonly<Cell> | Readonly<Point>>,
  terrain: Terrain,
  options: PaintOptions = {},
): Cell[] {
  if ("world" in Object(layer))
    return SpanningLayer.of(layer as WorldLayer, terrain?.set).edit((all) =>
      paint(all, places, terrain, options),
    );
  return paint(layer as TileLayer, places, terrain, options);
}

function paint(
  layer: TileLayer,
  places: Iterable<Readonly<Cell> | Readonly<Point>>,
  terrain: Terrain,
  options: PaintOptions,
): Cell[] {
  const area = paintableArea("paintTerrain", layer, options);
  const { map } = layer;
  if (!map) throw badArgument(`Layer ${quote(layer.name)} is in no map, so it has no terrains.`);
  if (!(Symbol.iterator in Object(places)))
    throw badArgument(`paintTerrain takes a list of cells or points, not ${quote(places)}.`);
  const { tileset, firstgid, set } = findSet([map], terrain?.set);
  const color = markOf(set, terrain.color);
  const table = WangTable.of(tileset, set);
  const axes = axesOf(map);
  const ground = new TerrainGround(layer, set, table, (gid) =>
    map.resolve(gid)?.tileset === tileset ? (gid & ID_MASK) - firstgid : -1,
  );
  const ranks = table.distancesFrom(color);
  const queue: { at: Axial; depth: number }[] = [];

  const mark = (from: Axial, spot: number, value: number, depth: number): void => {
    for (const [at, own] of sharersOf(from, spot)) {
      const cell = axes.toCell(...at);
      if (!isWithin(area, cell.col, cell.row)) continue;
      const old = ground.marksAt(cell)[own]!;
      if (depth > 0 && ranks[old]! <= ranks[value]!) continue;
      if (ground.mark(cell, own, value)) queue.push({ at, depth });
    }
  };

  for (const place of Array.from(places)) {
    const whole = "col" in Object(place);
    const cell = whole
      ? checkCell(place as Cell)
      : groundToCell(map, checkFinite("x", (place as Point)?.x), (place as Point).y);
    const spots = whole ? table.spots : [nearestSpot(map, axes, cell, place as Point, table.spots)];
    for (const spot of spots) mark(axes.toAxial(cell), spot, color, 0);
  }
  for (const { at, depth } of queue) {
    if (depth === FURTHEST) continue;
    for (const [spot, value] of forcedMarks(table, ground.marksAt(axes.toCell(...at)), ranks))
      mark(at, spot, value, depth + 1);
  }
  return ground.write(firstgid);
}

/**
 * What must change in a cell that no tile shows, to keep the marks that are nearest to the terrain being painted. Only
 * what every possible tile asks for is changed, and only towards that terrain, so it is the same in any order.
 */
function forcedMarks(
  table: WangTable,
  marks: Marks,
  ranks: readonly number[],
): [spot: number, value: number][] {
  if (table.patterns.has(marks.join())) return [];
  const rankAt = (of: Marks, spot: number): number => ranks[of[spot]!]!;
  const least = Math.min(...table.spots.map((spot) => rankAt(marks, spot)));
  const fitting = [...table.patterns.values()].filter((pattern) =>
    table.spots.every((spot) =>
      rankAt(marks, spot) === least
        ? pattern.marks[spot] === marks[spot]
        : rankAt(pattern.marks, spot) >= least,
    ),
  );
  return table.spots.flatMap((spot) => {
    const [old, rank] = [marks[spot]!, rankAt(marks, spot)];
    const choices = new Set(fitting.map((pattern) => pattern.marks[spot]!));
    const distances = table.distancesFrom(old);
    const [value] = [...choices]
      .filter((each) => ranks[each]! < rank)
      .toSorted((a, b) => distances[a]! - distances[b]! || a - b);
    return choices.has(old) || value === undefined || rank === Infinity ? [] : [[spot, value]];
  });
}

/** Which of some spots of a cell is nearest to a ground point. */
export function nearestSpot(
  map: TileMap,
  axes: Axes,
  cell: Cell,
  point: Point,
  spots: readonly number[],
): number {
  const [u, v] = axes.toAxial(cell);
  const centre = cellToGround(map, cell.col, cell.row);
  const distances = spots.map((spot) => {
    const { col, row } = axes.toCell(u + TOWARDS[spot]![0], v + TOWARDS[spot]![1]);
    const beyond = cellToGround(map, col, row);
    const [x, y] = [(centre.x + beyond.x) / 2 - point.x, (centre.y + beyond.y) / 2 - point.y];
    return Math.hypot(x / map.cellWidth, y / map.cellHeight);
  });
  return spots[distances.indexOf(Math.min(...distances))]!;
}
