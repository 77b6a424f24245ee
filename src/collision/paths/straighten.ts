import { badArgument, checkKeys, quote } from "../../core/errors.ts";
import { TOUCH } from "../convex.ts";
import { TopDownMover } from "../movers/top-down-mover.ts";
import { blockedNodes, nodeOf, type PathCell, type SearchOptions } from "./find-path.ts";
import { Locator } from "./locator.ts";
import { type NavGrid, navGridOf } from "./nav-grid.ts";
import { isShut } from "./search.ts";

/** A ground point on a straightened path, and the height of the floor there. */
export interface Waypoint {
  x: number;
  y: number;
  z: number;
}

/** The `size` and `blocked` with which a path was found. */
export type StraightenOptions = Pick<SearchOptions, "size" | "blocked">;

/**
 * Turns a path into a few straight legs, from where a mover is to the middle of the last cell, and returns the end of
 * each. The mover's box touches nothing along any leg, and no short cut costs more than what it replaces. It returns
 * undefined if the box does not fit along the path, or there is no path. The mover stays where it is. If the path was
 * found with a `size` or `blocked`, pass the same as `options`.
 *
 * @example const waypoints = straightenPath(hero, findPath(collision, from, to, { diagonal: true }));
 */
export function straightenPath(
  mover: TopDownMover,
  path: readonly Readonly<PathCell>[] | undefined,
  options: StraightenOptions = {},
): Waypoint[] | undefined {
  if (!(mover instanceof TopDownMover))
    throw badArgument(`straightenPath takes a TopDownMover first, not ${quote(mover)}.`);
  checkKeys("straightenPath", options, ["size", "blocked"]);
  if (path === undefined) return undefined;
  if (!Array.isArray(path)) throw badArgument(`A path is a list of cells, not ${quote(path)}.`);
  const grid = navGridOf(mover.cast.solids, { ...mover.agent, size: options.size });
  // `blocked` may search too, which must free no node.
  grid.searches++;
  try {
    const nodes = path.map((cell, index) => nodeOf(grid, `path[${index}]`, cell));
    // A path may start in a cell that has turned solid.
    if (nodes[0] === -1 && nodes.length > 1) nodes.shift();
    return nodes.includes(-1) ? undefined : new Straightener(grid, mover, options).along(nodes);
  } finally {
    grid.searches--;
  }
}

class Straightener {
  readonly #grid: NavGrid;
  readonly #start: Waypoint;
  /** Tries each leg for the mover. */
  readonly #scout: TopDownMover;
  readonly #locator: Locator;
  readonly #blocked: ((node: number) => boolean) | undefined;

  constructor(grid: NavGrid, mover: TopDownMover, { blocked }: StraightenOptions) {
    this.#grid = grid;
    this.#scout = mover.scout();
    this.#start = this.#settled(mover);
    this.#locator = new Locator(grid);
    this.#blocked = blockedNodes(grid, blocked);
  }

  along(nodes: readonly number[]): Waypoint[] | undefined {
    const { costs } = this.#grid;
    const points = [this.#start, ...nodes.map((node) => this.#pointOf(node))];
    const tolls = [nodes[0]!, ...nodes].map((node) => costs[node]!);
    const spent = [0];
    for (let to = 1; to < points.length; to++)
      spent[to] =
        spent[to - 1]! + (distance(points[to - 1]!, points[to]!) * (tolls[to - 1]! + tolls[to]!)) / 2;
    const waypoints: Waypoint[] = [];
    for (let from = 0; from < nodes.length;) {
      const start = points[from]!;
      const isShortCut = (to: number): boolean =>
        this.#costOf(start, points[to]!) <= (spent[to]! - spent[from]!) * (1 + 1e-6) + TOUCH &&
        this.#sweeps(start, points[to]!);
      // Doubling the reach and then halving the gap keeps a long leg from being tried once for each of its cells.
      let [good, bad] = [from + 1, points.length];
      while (bad - good > 1) {
        const to = bad === points.length ? Math.min(bad - 1, 2 * good - from) : (good + bad) >> 1;
        if (isShortCut(to)) good = to;
        else bad = to;
      }
      const end = points[good]!;
      if (good === from + 1 && !this.#sweeps(start, end)) {
        const elbow = this.#elbowBetween(start, end);
        if (!elbow) return undefined;
        waypoints.push(elbow);
      }
      waypoints.push(end);
      from = good;
    }
    return waypoints;
  }

  /** Where the mover stands on a node: in its middle, or as near as a solid at its edge allows. */
  #pointOf(node: number): Waypoint {
    const grid = this.#grid;
    const { cells, place } = grid.solids;
    const { middle } = grid.footprint;
    const [col, row] = [grid.colOf(node), grid.rowOf(node)];
    const wanted = {
      x: place.x + (cells.originX(col, row) + cells.centre.x + middle.x) * place.scale,
      y: place.y + (cells.originY(col, row) + cells.centre.y + middle.y) * place.scale,
      z: place.z + this.#levelOf(node) * place.scale,
    };
    const point = this.#settled(wanted);
    return distance(point, wanted) <= (cells.size * place.scale) / 2 ? point : wanted;
  }

  /** The height under the middle of an agent, which on stairs is not that of a large one's first cell. */
  #levelOf(node: number): number {
    const grid = this.#grid;
    const { joints, middle, size } = grid.footprint;
    if (size === 1) return grid.heights[node]!;
    const small = navGridOf(grid.solids, this.#scout.agent);
    const { cells } = grid.solids;
    const [col, row] = [grid.colOf(node), grid.rowOf(node)];
    const nodes = [small.nodeAt(col, row, grid.heights[node])];
    for (const { from, to, way } of joints)
      nodes[to] = Math.max(nodes[to] ?? -1, small.step(nodes[from]!, way));
    const away = (each: number): number =>
      Math.hypot(
        cells.originX(small.colOf(each), small.rowOf(each)) - cells.originX(col, row) - middle.x,
        cells.originY(small.colOf(each), small.rowOf(each)) - cells.originY(col, row) - middle.y,
      );
    return small.heights[nodes.reduce((a, b) => (b >= 0 && away(b) <= away(a) ? b : a))]!;
  }

  #settled({ x, y, z }: Waypoint): Waypoint {
    const scout = Object.assign(this.#scout, { x, y, z });
    scout.move(0, 0);
    return { x: scout.x, y: scout.y, z: scout.z };
  }

  /** A point by way of which the mover gets round whatever juts out between two neighbouring points. */
  #elbowBetween(from: Waypoint, to: Waypoint): Waypoint | undefined {
    const [dx, dy, { z }] = [to.x - from.x, to.y - from.y, from];
    const aside = [0, 1, -1, 2, -2, 3, -3, 4, -4].map((eighths) => ({
      x: from.x + dx / 2 - (dy * eighths) / 8,
      y: from.y + dy / 2 + (dx * eighths) / 8,
      z,
    }));
    return [...aside, { x: from.x, y: to.y, z }, { x: to.x, y: from.y, z }]
      .map((point) => this.#settled(point))
      .find((point) => this.#sweeps(from, point) && this.#sweeps(point, to));
  }

  /** Whether the mover goes straight from one point to another, and meets nothing. */
  #sweeps(from: Waypoint, to: Waypoint): boolean {
    const scout = Object.assign(this.#scout, from);
    const { solids } = this.#grid;
    // Where floors differ, what the box meets depends on where it changes height, so it goes as a game's frames would take it.
    const stride = solids.hasHeight ? (solids.cells.size * solids.place.scale) / 16 : Infinity;
    const strides = Math.max(1, Math.ceil(distance(from, to) / stride));
    for (let made = 1; made <= strides; made++) {
      const x = from.x + ((to.x - from.x) * made) / strides;
      const y = from.y + ((to.y - from.y) * made) / strides;
      scout.move(x - scout.x, y - scout.y);
      if (scout.touchCount > 0 || Math.abs(scout.x - x) + Math.abs(scout.y - y) > TOUCH) return false;
    }
    // The middle of a large agent may be on the very edge of a step.
    const slack = this.#grid.footprint.size > 1 ? this.#grid.stepHeight * solids.place.scale : 0;
    return Math.abs(scout.z - to.z) <= slack + TOUCH;
  }

  /** The sum of length times cost over the cells of a line, or Infinity if no steps lead through those cells. */
  #costOf(from: Waypoint, to: Waypoint): number {
    const grid = this.#grid;
    const { topology, solids, footprint } = grid;
    const { place, cells } = solids;
    const locator = this.#locator;
    const length = distance(from, to);
    const stride = (cells.size * place.scale) / 4 / length;
    const isIn = (node: number, share: number): boolean => {
      locator.x = (from.x + (to.x - from.x) * share - place.x) / place.scale - footprint.middle.x;
      locator.y = (from.y + (to.y - from.y) * share - place.y) / place.scale - footprint.middle.y;
      locator.findCell();
      return locator.col === grid.colOf(node) && locator.row === grid.rowOf(node);
    };
    isIn(0, 0);
    locator.level = (from.z - place.z) / place.scale;
    grid.nodesAt(locator.col, locator.row);
    let node = locator.nodeIn(locator.col, locator.row);
    let cost = 0;
    for (let share = 0; share < 1 && node >= 0;) {
      let next = Math.min(1, share + stride);
      const leaves = !isIn(node, next);
      for (let inside = leaves ? share : next; (next - inside) * length > 1e-7;) {
        const middle = (inside + next) / 2;
        if (isIn(node, middle)) inside = middle;
        else next = middle;
      }
      cost += (next - share) * length * grid.costs[node]!;
      share = next;
      if (!leaves) continue;
      isIn(node, share);
      const [here, cell] = [node, { col: grid.colOf(node), row: grid.rowOf(node) }];
      const way = topology.names.findIndex((_, each) => {
        const { col, row } = topology.beside(cell, each);
        return col === locator.col && row === locator.row;
      });
      node = way < 0 ? -1 : grid.step(here, way);
      if (node >= 0 && this.#blocked && isShut(grid, here, way, node, this.#blocked)) return Infinity;
    }
    return node < 0 ? Infinity : cost;
  }
}

function distance(from: Waypoint, to: Waypoint): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}
