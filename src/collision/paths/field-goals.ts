import { badArgument, quote } from "../../core/errors.ts";
import type { Cell } from "../../core/geometry.ts";
import { FOOTING } from "../../grid/footing.ts";
import type { GroundPoint } from "../raycast.ts";
import type { PathCell } from "./find-path.ts";
import type { Spring } from "./flood.ts";
import { Locator } from "./locator.ts";
import type { NavGrid } from "./nav-grid.ts";

/** A cell, or anything that has a place on the ground, such as a mover, a walker or a sprite. */
export type FieldPlace = Readonly<PathCell> | Readonly<GroundPoint>;

/** Aims a locator at a place, and returns whether that is a cell. A cell's point is its centre. */
export function locate(locator: Locator, { solids }: NavGrid, place: FieldPlace): boolean {
  if (typeof place !== "object" || place === null) refuse(place);
  const { cells, place: map } = solids;
  // Each branch reads its own `z`, since a number that may be undefined is boxed.
  if (place.z === undefined) locator.level = NaN;
  else if (Number.isFinite(place.z)) locator.level = (place.z - map.z) / map.scale;
  else refuse(place);
  if ("col" in place) {
    const { col, row } = place;
    if (col !== (col | 0) || row !== (row | 0)) refuse(place);
    locator.col = col | 0;
    locator.row = row | 0;
    locator.x = col * cells.stepX + cells.offX[row & 1]! + cells.centre.x;
    locator.y = row * cells.stepY + cells.offY[col & 1]! + cells.centre.y;
    return true;
  }
  if (!Number.isFinite(place.x) || !Number.isFinite(place.y)) refuse(place);
  locator.x = (place.x - map.x) / map.scale;
  locator.y = (place.y - map.y) / map.scale;
  return false;
}

function refuse(place: unknown): never {
  const fields = ["col", "row", "x", "y", "z"]
    .filter((key) => key in Object(place))
    .map((key) => `${key}: ${quote((place as Record<string, unknown>)[key])}`);
  throw badArgument(
    `A flow field takes a cell, { col, row } in whole numbers, or a ground point, { x, y }, not ${fields.length > 0 ? `{ ${fields.join(", ")} }` : quote(place)}.`,
  );
}

/** Where the goals of a field are. */
export class FieldGoals {
  /** One for each goal, as it was last seen. */
  readonly places: Locator[] = [];
  /** By goal: a number that differs for each floor of its cell. */
  readonly #floors: number[] = [];
  readonly #grid: NavGrid;

  constructor(grid: NavGrid) {
    this.#grid = grid;
  }

  /** Looks at the goals again, and returns whether any has come, gone, or changed its cell or floor. */
  follow(goals: FieldPlace | readonly FieldPlace[]): boolean {
    const list = Array.isArray(goals) ? (goals as readonly FieldPlace[]) : undefined;
    const count = list ? list.length : 1;
    let moved = count !== this.places.length;
    if (count < this.places.length) this.places.length = count;
    for (let index = 0; index < count; index++) {
      const place = (this.places[index] ??= new Locator(this.#grid));
      const { col, row } = place;
      if (!locate(place, this.#grid, list ? list[index]! : (goals as FieldPlace))) place.findCell();
      const node = this.#grid.footprint.size > 1 ? -1 : place.nodeIn(place.col, place.row);
      // With no node to go by, any change of height may be a change of floor.
      const floor = Number.isNaN(place.level) ? -1 : node >= 0 ? 2 * node : 4 * Math.round(place.level) + 1;
      moved ||= place.col !== col || place.row !== row || floor !== this.#floors[index];
      this.#floors[index] = floor | 0;
    }
    return moved;
  }

  /** The nodes at which an agent covers a goal. For a goal that it can't cover, those a step short of it. */
  springs(): Spring[] {
    const { topology } = this.#grid;
    return this.places.flatMap((place, goal) => {
      const on = this.#covering(place, place, 0);
      if (on.length > 0) return on.map((node) => ({ node, cost: 0, goal }));
      return topology.names
        .slice(0, topology.edges)
        .flatMap((_, way) => this.#covering(place, topology.beside(place, way), 1))
        .map((node) => ({ node, cost: 1, goal }));
    });
  }

  #covering(place: Locator, cell: Cell, steps: number): number[] {
    const grid = this.#grid;
    const { footprint, topology, stepHeight } = grid;
    return footprint.cellsCovering(cell.col, cell.row).flatMap(({ col, row }) => {
      const nodes = grid.nodesAt(col, row);
      if (Number.isNaN(place.level)) return nodes;
      const node = place.nodeIn(col, row);
      if (node < 0) return [];
      const apart = steps + topology.distance(col, row, cell.col, cell.row, false);
      const isLevel = Math.abs(grid.heights[node]! - place.level) <= apart * stepHeight + FOOTING;
      return isLevel || apart === 0 ? [node] : [];
    });
  }
}
