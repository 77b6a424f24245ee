import { badArgument, checkFinite, checkKeys, quote } from "../../core/errors.ts";
import type { Cell } from "../../core/geometry.ts";
import { FOOTING } from "../../grid/footing.ts";
import { checkCollision, type Collision } from "../collision.ts";
import { checkAmount, type Stature } from "../options.ts";
import { crowdOf } from "../reservations.ts";
import { type NavGrid, navGridOf } from "./nav-grid.ts";
import { type Quest, Search } from "./search.ts";
import { exitsFrom, isExitShut } from "./way-out.ts";

/** A cell, and on a map with raised layers the height of a floor in it. */
export interface PathCell extends Cell {
  z?: number | undefined;
}

/** A cell within a movement range. */
export interface ReachableCell extends PathCell {
  /** What the cheapest way to it costs. */
  cost: number;
}

/** How to search. `stepHeight` and `headroom` default to those of the collision. */
export interface SearchOptions extends Stature {
  /** Whether to step across corners too, at √2 the cost, where both cells beside are open. Hexagons have no such steps. */
  diagonal?: boolean | undefined;
  /** The most cells to visit before giving up. Default: no limit on a finite map or a world, and 250,000 on an infinite map. */
  budget?: number | undefined;
  /** Blocks more cells, such as those that others stand in. It must not change the map. */
  blocked?: ((col: number, row: number, z: number) => boolean) | undefined;
}

/** How to search for a path. */
export interface PathOptions extends SearchOptions {
  /** If the goal can't be reached, gives the path to the nearest cell that can. */
  nearest?: boolean | undefined;
}

const SEARCH_OPTIONS = ["diagonal", "budget", "blocked", "stepHeight", "headroom"];
const PATH_OPTIONS = [...SEARCH_OPTIONS, "nearest"];
const INFINITE_BUDGET = 250_000;

/**
 * The cheapest path between two cells, both included, or undefined if there is none. With no `z` it starts on the lowest
 * floor of its cell, and ends on any. Its cells have a `z` if the map has raised layers or either end gave one. It can't
 * start in a solid cell, unless a walker is there and needs a way out.
 *
 * @example findPath(collision, { col: 0, row: 0 }, { col: 9, row: 4 }, { diagonal: true });
 */
export function findPath(
  collision: Collision,
  from: Readonly<PathCell>,
  to: Readonly<PathCell>,
  options: PathOptions = {},
): PathCell[] | undefined {
  checkKeys("findPath", options, PATH_OPTIONS);
  const grid = navGridOf(checkCollision(collision).solids, options);
  const withZ = (from?.z ?? to?.z) !== undefined;
  const { quest: outset, lead } = setOut(grid, from, withZ, options);
  const end = nodeOf(grid, "to", to);
  const nodes = to.z === undefined ? grid.nodesAt(to.col, to.row) : end < 0 ? [] : [end];
  if (outset.starts.length === 0 || (nodes.length === 0 && !options.nearest)) return undefined;

  return withSearch(grid, (search) => {
    const quest = { ...outset, goal: { col: to.col, row: to.row, nodes } };
    const nearest = options.nearest ? new Nearest(grid, search, to) : undefined;
    const found = search.run(grid, { ...quest, visit: nearest?.visit });
    const last = found < 0 ? nearest?.node : found;
    return last === undefined
      ? undefined
      : [...lead, ...search.wayTo(last).map((node) => cellOf(grid, node, withZ))];
  });
}

/**
 * Every cell that can be reached from one for at most `range`, cheapest first, starting with that one.
 *
 * @example for (const { col, row } of findReachable(collision, knight.cell, 4)) highlight(col, row);
 */
export function findReachable(
  collision: Collision,
  from: Readonly<PathCell>,
  range: number,
  options: SearchOptions = {},
): ReachableCell[] {
  checkKeys("findReachable", options, SEARCH_OPTIONS);
  checkAmount("range", range);
  const grid = navGridOf(checkCollision(collision).solids, options);
  const withZ = from?.z !== undefined;
  const { quest, lead } = setOut(grid, from, withZ, options);
  const cells: ReachableCell[] = lead.map((cell) => ({ ...cell, cost: 0 }));
  withSearch(grid, (search) => {
    const visit = (node: number): void =>
      void cells.push({ ...cellOf(grid, node, withZ), cost: search.costs[node]! });
    search.run(grid, { ...quest, range, visit });
  });
  return cells;
}

/** Keeps the visited node that is nearest to a cell, and of those the cheapest. */
class Nearest {
  node: number | undefined;
  readonly visit: (node: number) => void;

  constructor(grid: NavGrid, search: Search, { col, row, z }: PathCell) {
    const { cells, map } = grid.solids;
    let best = Infinity;
    this.visit = (node) => {
      const [atCol, atRow] = [grid.colOf(node), grid.rowOf(node)];
      const x = cells.originX(atCol, atRow) - cells.originX(col, row);
      const y = cells.originY(atCol, atRow) - cells.originY(col, row);
      const up = z === undefined ? 0 : grid.heights[node]! - (z - map.z) / map.scale;
      const distance = x * x + y * y + up * up;
      if (distance > best || (distance === best && search.costs[node]! >= search.costs[this.node!]!)) return;
      best = distance;
      this.node = node;
    };
  }
}

/** The node of a cell as a caller gives it, or -1. */
export function nodeOf(grid: NavGrid, name: string, cell: Readonly<PathCell>): number {
  const { map } = grid.solids;
  if (!Number.isInteger(cell?.col) || !Number.isInteger(cell.row))
    throw badArgument(
      `${name} must be a cell, { col, row }, in whole numbers, not (${quote(cell?.col)}, ${quote(cell?.row)}). For a point, use groundToCell().`,
    );
  return grid.nodeAt(
    cell.col,
    cell.row,
    cell.z === undefined ? undefined : (checkFinite(`${name}.z`, cell.z) - map.z) / map.scale,
  );
}

/** The height of a node on the ground. */
function heightOf({ solids: { map }, heights }: NavGrid, node: number): number {
  return map.z + heights[node]! * map.scale;
}

function cellOf(grid: NavGrid, node: number, withZ: boolean): PathCell {
  const col = grid.colOf(node);
  const row = grid.rowOf(node);
  return withZ || grid.solids.hasHeight || grid.heights[node] !== 0
    ? { col, row, z: heightOf(grid, node) }
    : { col, row };
}

/** The search from a cell. If a walker is there with nowhere to stand, it starts a step away, and `lead` holds that cell. */
function setOut(
  grid: NavGrid,
  from: Readonly<PathCell>,
  withZ: boolean,
  options: SearchOptions,
): { quest: Quest; lead: PathCell[] } {
  const { solids, topology } = grid;
  const { map } = solids;
  const start = nodeOf(grid, "from", from);
  const quest = questOf(grid, start, options);
  const { col, row, z } = from;
  const level = crowdOf(solids)
    .levelsAt(col, row)
    .find((held) => (z === undefined ? start < 0 : Math.abs(held - (z - map.z) / map.scale) <= FOOTING));
  const exits = level === undefined ? undefined : exitsFrom(grid, { col, row, level });
  if (!exits) return { quest, lead: [] };
  const starts = exits
    .filter((exit) => quest.diagonal || exit.way < topology.edges)
    .filter((exit) => !quest.blocked || !isExitShut(exit, quest.blocked))
    .map(({ way, node }) => ({ node, cost: (way < topology.edges ? 1 : Math.SQRT2) * grid.costs[node]! }));
  const cell = withZ || solids.hasHeight ? { col, row, z: map.z + level! * map.scale } : { col, row };
  return { quest: { ...quest, starts }, lead: [cell] };
}

function questOf(grid: NavGrid, start: number, { diagonal = false, budget, blocked }: SearchOptions): Quest {
  return {
    starts: start < 0 ? [] : [{ node: start, cost: 0 }],
    goal: undefined,
    diagonal,
    range: Infinity,
    budget: checkAmount("budget", budget ?? (grid.solids.finite ? Infinity : INFINITE_BUDGET)),
    blocked: blocked && ((node) => blocked(grid.colOf(node), grid.rowOf(node), heightOf(grid, node))),
    visit: undefined,
  };
}

const idle = new WeakMap<NavGrid, Search>();

/** Lends a grid's search, or a new one if `blocked` starts a search of its own in the midst of another. */
function withSearch<T>(grid: NavGrid, use: (search: Search) => T): T {
  const search = idle.get(grid) ?? new Search();
  idle.delete(grid);
  try {
    return use(search);
  } finally {
    idle.set(grid, search);
  }
}
