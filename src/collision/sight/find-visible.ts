import { COORDINATE_LIMIT } from "../../core/chunk-store.ts";
import { badArgument, checkFinite, checkKeys, quote } from "../../core/errors.ts";
import type { Point } from "../../core/geometry.ts";
import type { CellGeometry } from "../cell-geometry.ts";
import { checkCollision, type Collision } from "../collision.ts";
import type { PathCell } from "../paths/find-path.ts";
import { sightOf } from "./sight.ts";
import { MOST_RADIUS } from "./square-sight.ts";
import { VisibleCells } from "./visible-cells.ts";

/** A cone of sight. It holds the cells whose centres are in it, and the viewer's own. */
export interface SightOptions {
  /** The way that the viewer faces, in radians clockwise from +x on the ground. Default: 0. */
  direction?: number | undefined;
  /** The cone's full width, in radians. Default: 2π, which is all round. */
  angle?: number | undefined;
}

const KEYS = ["direction", "angle"];
const ALL_ROUND = 2 * Math.PI;

/**
 * The cells within `radius` cells that are seen from the centre of one, with that cell and the walls that end its
 * sight. If one open cell sees another, that sees it too. With a `z`, only what is opaque at that height counts.
 *
 * - The radius is from 0 to 1000, and a step across a cell's edge counts as 1 on every grid. A radius of 8.5 gives a
 *   rounder rim than 8.
 * - An open cell is seen if the line to its centre is clear. The line may graze a corner, but can't pass between two
 *   walls that meet at one.
 * - A wall is a cell whose centre is in something opaque. It is seen if its face or a corner is.
 * - The viewer's own cell is always seen, and what is opaque there does not blind the viewer.
 * - Cells that are on no map are left out.
 *
 * Near opaque shapes that don't fill whole square cells, and on staggered and hexagonal maps, a call takes some
 * hundreds of times as long.
 *
 * @example for (const { col, row } of findVisible(collision, hero.cell, 8)) reveal(col, row);
 */
export function findVisible(
  collision: Collision,
  cell: Readonly<PathCell>,
  radius: number,
  options?: SightOptions,
): VisibleCells {
  return findVisibleFrom(collision, cell, undefined, radius, options);
}

/** As `findVisible`, but perhaps from an `eye`, which is measured from the cell's centre in the map's own pixels. */
export function findVisibleFrom(
  collision: Collision,
  cell: Readonly<PathCell>,
  eye: Point | undefined,
  radius: number,
  options: SightOptions | undefined,
): VisibleCells {
  const { solids } = checkCollision(collision);
  if (!Number.isInteger(cell?.col) || !Number.isInteger(cell.row))
    throw badArgument(
      `findVisible looks from a cell, { col, row }, in whole numbers, not (${quote(cell?.col)}, ${quote(cell?.row)}). For a point, use groundToCell().`,
    );
  const { col, row, z } = cell;
  if (z !== undefined) checkFinite("cell.z", z);
  checkRadius("radius", radius);
  if (options !== undefined) checkCone(options);
  // No map has cells that far out, and their bits could not be counted.
  if (Math.max(Math.abs(col), Math.abs(row)) > COORDINATE_LIMIT + 2 * MOST_RADIUS)
    return new VisibleCells(0, 0, 0, 0);

  const sight = sightOf(solids);
  const found = sight.look(col | 0, row | 0, sight.storeyOf(cell), radius, eye);
  if (options?.angle !== undefined)
    keepCone(found, solids.cells, cell, options.direction ?? 0, options.angle);
  return found;
}

/** Returns the value if it is a radius of sight, and throws otherwise. */
export function checkRadius(name: string, radius: number): number {
  if (typeof radius === "number" && radius >= 0 && radius <= MOST_RADIUS) return radius;
  throw badArgument(`${name} must be a number of cells from 0 to ${MOST_RADIUS}, not ${quote(radius)}.`);
}

function checkCone(options: SightOptions): void {
  checkKeys("findVisible", options, KEYS);
  const { direction = 0, angle = ALL_ROUND } = options;
  checkFinite("direction", direction);
  if (!(typeof angle === "number" && angle >= 0 && angle <= ALL_ROUND + 1e-9))
    throw badArgument(`angle must be in radians, from 0 to 2π, not ${quote(angle)}.`);
}

function keepCone(
  found: VisibleCells,
  cells: CellGeometry,
  from: PathCell,
  direction: number,
  angle: number,
): void {
  const [aheadX, aheadY] = [Math.cos(direction), Math.sin(direction)];
  // A centre on the cone's very edge is in it.
  const least = Math.cos(angle / 2) - 1e-12;
  const [fromX, fromY] = [cells.originX(from.col, from.row), cells.originY(from.col, from.row)];
  found.forEach((col, row) => {
    const x = cells.originX(col, row) - fromX;
    const y = cells.originY(col, row) - fromY;
    if (x * aheadX + y * aheadY < least * Math.sqrt(x * x + y * y)) found.toggle(col, row);
  });
}
