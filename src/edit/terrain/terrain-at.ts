import { badArgument, checkFinite, quote } from "../../core/errors.ts";
import type { Cell, Point } from "../../core/geometry.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { WangColor, WangSet } from "../../core/wang.ts";
import { groundToCell } from "../../grid/ground.ts";
import { isWorld } from "../../world/is-world.ts";
import { axesOf } from "../paint/axes.ts";
import { checkCell } from "../paint/cell-writer.ts";
import { checkTileLayer } from "../paint/stamp.ts";
import { findSet } from "./find-set.ts";
import { nearestSpot } from "./paint-terrain.ts";
import { layerIn, type WorldLayer } from "./spanning-layer.ts";
import { WangTable } from "./wang-table.ts";

/**
 * The terrain that a layer shows at a place, if any. For a ground point it is that of the nearest corner or edge, and for
 * a cell the commonest in its tile. `set` defaults to the first Wang set that has the tile. With `{ world, layer }`, cells
 * are those of `world.grid`, and a map that is not loaded has no terrain.
 *
 * @example const swims = terrainAt(ground, hero)?.name === "Water";
 */
export function terrainAt(
  layer: TileLayer | WorldLayer,
  place: Readonly<Cell> | Readonly<Point>,
  set?: WangSet | string,
): WangColor | undefined {
  const isCell = "col" in Object(place);
  if (isCell) checkCell(place as Cell);
  const point = isCell
    ? undefined
    : { x: checkFinite("x", (place as Point)?.x), y: checkFinite("y", (place as Point).y) };
  if ("world" in Object(layer)) {
    const { world, layer: name } = layer as WorldLayer;
    if (!isWorld(world)) throw badArgument(`A world is needed here, not ${quote(world)}.`);
    const at = world.findCell(point ? groundToCell(world.grid, point.x, point.y) : (place as Cell));
    const own = at && layerIn(at.map, name);
    if (at && !own && !world.maps.some((map) => layerIn(map, name)))
      throw badArgument(`None of the world's loaded maps has a tile layer named ${quote(name)}.`);
    return own && read(own, point ?? at, point, set);
  }
  return read(checkTileLayer(layer as TileLayer), place, point, set);
}

function read(
  layer: TileLayer,
  place: Readonly<Cell> | Readonly<Point>,
  point: Point | undefined,
  wanted: WangSet | string | undefined,
): WangColor | undefined {
  const { map } = layer;
  if (!map) throw badArgument(`Layer ${quote(layer.name)} is in no map, so it has no terrains.`);
  const cell = point ? groundToCell(map, point.x, point.y) : (place as Cell);
  const only = wanted === undefined ? undefined : findSet([map], wanted).set;
  const gid = layer.get(cell.col, cell.row);
  const tile = map.resolve(gid);
  const set = tile?.tileset.wangSets.find((each) => each === (only ?? each) && each.tiles.has(tile.id));
  if (!tile || !set) return undefined;
  const table = WangTable.of(tile.tileset, set);
  const marks = table.marksOf(tile.id, gid);
  if (!marks) return undefined;
  if (point) return set.colors[marks[nearestSpot(map, axesOf(map), cell, point, table.spots)]! - 1];
  // From the top left corner, which wins a tie.
  const shown = table.spots
    .map((spot) => marks[spot]!)
    .filter(Boolean)
    .toReversed();
  const count = (mark: number): number => shown.filter((each) => each === mark).length;
  return set.colors[shown.reduce((best, mark) => (count(mark) > count(best) ? mark : best)) - 1];
}
