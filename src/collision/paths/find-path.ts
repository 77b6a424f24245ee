import { badArgument, checkFinite, checkKeys, quote } from "../../core/errors.ts";
import type { Cell } from "../../core/geometry.ts";
import { FOOTING } from "../../grid/footing.ts";
import { checkCollision, type Collision } from "../collision.ts";
import { checkAmount } from "../options.ts";
import { crowdOf } from "../reservations.ts";
import { type Agent, AGENT_OPTIONS } from "./agent.ts";
import { type NavGrid, navGridOf } from "./nav-grid.ts";
import { Nearest } from "./nearest.ts";
import { withPlanner } from "./planner.ts";
import type { Quest } from "./search.ts";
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

/** How to search, and for whom. */
export interface SearchOptions extends Agent {
  /** Whether to step across corners too, at √2 the cost, where both cells beside are open. Hexagons have no such steps. */
  diagonal?: boolean | undefined;
  /**
   * The most cells to visit before giving up. Default: no limit on a finite map or a world, and 250,000 on an infinite map.
   * With a finite budget, which of several equally cheap paths is found never depends on earlier searches.
   */
  budget?: number | undefined;
  /** Blocks more cells, such as those that others stand in. It is asked of each cell that a large agent covers. It must not change the map. */
  blocked?: ((col: number, row: number, z: number) => boolean) | undefined;
}

/** How to search for a path. */
export interface PathOptions extends SearchOptions {
  /** If the goal can't be reached, gives the path to the nearest cell that can. */
  nearest?: boolean | undefined;
}

const SEARCH_OPTIONS = ["diagonal", "budget", "blocked", ...AGENT_OPTIONS];
const PATH_OPTIONS = [...SEARCH_OPTIONS, "nearest"];
const INFINITE_BUDGET = 250_000;

/**
 * The cheapest path between two cells, both included, or undefined if there is none. With no `z` it starts on the
 * lowest floor of its cell, and ends on any. Its cells have a `z` if the map has raised layers or either end gave one.
 * It can't start in a solid cell, unless a walker is there and needs a way out.
 *
 * Hexagons have six neighbours. Staggered diamonds have four, or eight with `diagonal`.
 *
 * The time to rule out an unreachable goal grows with its distance and with the size of what encloses it, with or
 * without `nearest`. Only a goal on another large island makes the search cover the whole of the start's island.
 *
 * A map on which long searches are common gets landmarks: tables of distances that steer later searches and tell
 * islands apart at once. They are built, and mended after edits, a slice before each long search, with no more work
 * than earlier searches wasted. An infinite map gets them only if it draws its floor, and a map of over 2.6 million
 * cells gets none. A search with a finite `budget` never uses them.
 *
 * For each kind of agent, searches keep about 40 bytes for each cell that they have read, up to 80 MB. On an infinite
 * map they keep up to 20 MB more than its chunks account for, and erased chunks are freed at the next search or step.
 * Landmarks take up to 20 MB, and as much again for `diagonal`.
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

  return withPlanner(grid, (planner) => {
    const { map } = grid.solids;
    const level = to.z === undefined ? undefined : (to.z - map.z) / map.scale;
    const goal = { col: to.col, row: to.row, nodes };
    const nearest = options.nearest ? new Nearest(grid, planner.search, goal, level) : undefined;
    const way = planner.findWay({ ...outset, goal }, nearest, (options.budget ?? Infinity) === Infinity);
    const cells = way?.map((node) => cellOf(grid, node, withZ));
    cells?.unshift(...lead);
    return cells;
  });
}

/**
 * Every cell that can be reached from one for at most `range`, cheapest first, starting with that one. If the `budget`
 * runs out, the list is cut short. It takes its start as `findPath` does.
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
  withPlanner(grid, ({ search }) => {
    const visit = (node: number): void =>
      void cells.push({ ...cellOf(grid, node, withZ), cost: search.costs[node]! });
    search.run(grid, { ...quest, range, visit });
  });
  return cells;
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

/** The cell of a node. It has a `z` if that is asked for, or if the map has height. */
export function cellOf(grid: NavGrid, node: number, withZ: boolean): PathCell {
  const col = grid.colOf(node);
  const row = grid.rowOf(node);
  return withZ || grid.solids.hasHeight || (!grid.level && grid.heights[node] !== 0)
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
    .levelsAt(col, row, grid.kind)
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

/** The caller's `blocked`, as a test of nodes. */
export function blockedNodes(grid: NavGrid, blocked: SearchOptions["blocked"]): Quest["blocked"] {
  if (!blocked) return undefined;
  if (grid.footprint.size === 1)
    return (node) => blocked(grid.colOf(node), grid.rowOf(node), heightOf(grid, node));
  return (node) =>
    grid.footprint
      .cellsAt(grid.colOf(node), grid.rowOf(node))
      .some(({ col, row }) => blocked(col, row, heightOf(grid, node)));
}

function questOf(grid: NavGrid, start: number, { diagonal = false, budget, blocked }: SearchOptions): Quest {
  return {
    starts: start < 0 ? [] : [{ node: start, cost: 0 }],
    goal: undefined,
    diagonal,
    range: Infinity,
    budget: checkAmount("budget", budget ?? (grid.solids.finite ? Infinity : INFINITE_BUDGET)),
    blocked: blockedNodes(grid, blocked),
    visit: undefined,
    guide: undefined,
    isFutile: undefined,
  };
}
