import type { Guide } from "./guide.ts";
import { CORNERS_KNOWN, EDGES_KNOWN, type NavGrid } from "./nav-grid.ts";
import { OpenList, SAME } from "./open-list.ts";
import { resized } from "./resized.ts";

/** A search first asks whether it is futile after this many nodes, and again each time that it has visited four times as many. */
const FIRST_CHECK = 32;
/**
 * Landmarks round √2 down, and along a way that adds up to more than `SAME`. Ties must hold, or the search fans out. Two ways
 * of a million steps that truly differ still do so by more than this.
 */
const GUIDED_TIE = 2e-7;

/** What one search is for. */
export interface Quest {
  /** The nodes that it starts from, each with what it has cost to get there. */
  readonly starts: readonly { readonly node: number; readonly cost: number }[];
  /** The cell to head for, and the nodes in it that end the search. With none, it spreads evenly. */
  readonly goal:
    { readonly col: number; readonly row: number; readonly nodes: readonly number[] } | undefined;
  readonly diagonal: boolean;
  /** The most that a way may cost. */
  readonly range: number;
  /** The most nodes to visit. */
  readonly budget: number;
  readonly blocked: ((node: number) => boolean) | undefined;
  /** Hears of each node, once its cost is final. */
  readonly visit: ((node: number) => void) | undefined;
  /** Sharpens the estimate of what is left to the goal. */
  readonly guide: Guide | undefined;
  /** Asked now and then: whether going on would find nothing better. */
  readonly isFutile: (() => boolean) | undefined;
}

/** A* over a grid. Its arrays are kept from one search to the next, and a mark tells their old contents from new. */
export class Search {
  /** By node: the cost of the best way to it. */
  costs = new Float64Array(0);
  /** How many nodes the last search visited, or this one had when it last asked whether it is futile. */
  visits = 0;
  #parents = new Int32Array(0);
  /** By node: `#mark` once it has been reached in this search, and one more once it has been visited. */
  #marks = new Int32Array(0);
  #mark = 0;
  /** By node: the ways from it that are not worth trying. */
  #skips = new Uint8Array(0);
  readonly #open = new OpenList();
  /** No step costs less than this, so an estimate that is scaled by it is never too high. */
  #weight = 0;

  /** Returns the goal's node, or -1 if it was not reached. */
  run(grid: NavGrid, quest: Quest): number {
    const { starts, goal, diagonal, range, budget, blocked, visit, guide, isFutile } = quest;
    const { topology } = grid;
    const { edges, cols: colSteps, rows: rowSteps, colParity, rowParity, staggered, detours } = topology;
    const ways = diagonal ? (1 << topology.names.length) - 1 : (1 << edges) - 1;
    const corners = ways >> edges !== 0;
    const known = corners ? CORNERS_KNOWN : EDGES_KNOWN;
    const flat = !blocked && !grid.solids.hasHeight && grid.solids.blockHeight > grid.stepHeight;
    const shortcut = corners ? 2 - Math.SQRT2 : 0;
    const weight = (this.#weight = goal
      ? grid.solids.layers.reduce((lowest, layer) => Math.min(lowest, layer.lowestCost), grid.lowestOwnCost)
      : 0);
    const { col: goalCol = 0, row: goalRow = 0, nodes: goals = [] } = goal ?? {};
    const open = this.#open;
    if (this.#mark > 2 ** 29) this.#marks.fill((this.#mark = 0));
    const reached = (this.#mark += 2);
    const visited = reached + 1;
    this.#fit(grid);
    open.clear(guide && corners ? GUIDED_TIE : SAME);
    for (const { node, cost } of starts) {
      if (cost > range + SAME) continue;
      open.key = cost + this.#estimate(grid, quest, node);
      open.seed(node);
      this.costs[node] = cost;
      this.#parents[node] = -1;
      this.#skips[node] = 0;
      this.#marks[node] = reached;
    }

    let visits = 0;
    let found = -1;
    // Every cell of every search passes through this loop.
    for (let node = open.pop(), check = FIRST_CHECK; node >= 0 && visits < budget; node = open.pop()) {
      if (this.#marks[node] === visited) continue;
      if (visits === check) {
        this.visits = visits;
        if (isFutile?.()) break;
        check *= 4;
      }
      this.#marks[node] = visited;
      visits++;
      visit?.(node);
      const page = node >> 8;
      const across = node & 15;
      const down = (node >> 4) & 15;
      const col = grid.cols[page]! + across;
      const row = grid.rows[page]! + down;
      if (col === goalCol && row === goalRow && goals.includes(node)) {
        found = node;
        break;
      }
      let links = grid.links[node]!;
      if ((links & known) === 0) links = grid.link(node, corners);
      // Linking may add pages, and so may whatever the quest's callbacks do.
      this.#fit(grid);
      const { costs } = this;
      const marks = this.#marks;
      const parity = ((across & colParity) | (down & rowParity)) << 3;
      const soFar = costs[node]!;
      const skips = this.#skips;
      const even = grid.uniform && flat;

      for (let rest = links & ways & ~(even ? skips[node]! : 0), way = 0; rest !== 0; rest &= rest - 1) {
        way = 31 - Math.clz32(rest & -rest);
        const colStep = colSteps[parity + way]!;
        const rowStep = rowSteps[parity + way]!;
        const x = across + colStep;
        const y = down + rowStep;
        let next = node + colStep + (rowStep << 4);
        if (links & (0x100 << way)) next = grid.step(node, way);
        else if ((x | y) & ~15)
          next = (grid.beside[9 * page + 3 * (y >> 4) + (x >> 4) + 4]! << 8) | ((y & 15) << 4) | (x & 15);
        const mark = marks[next]!;
        if (mark === visited) continue;
        const cost = soFar + (way < edges ? 1 : Math.SQRT2) * (grid.uniform ? 1 : grid.costs[next]!);
        if ((mark === reached && cost >= costs[next]! - SAME) || cost > range + SAME) continue;
        if (blocked && isShut(grid, node, way, next, blocked)) continue;
        costs[next] = cost;
        marks[next] = reached;
        this.#parents[next] = node;
        skips[next] = detours[(way << 8) | (links & ways)]!;
        const wide = Math.abs(goalCol - col - colStep);
        const high = Math.abs(goalRow - row - rowStep);
        const estimate = staggered
          ? topology.distance(col + colStep, row + rowStep, goalCol, goalRow, corners)
          : wide + high - shortcut * Math.min(wide, high);
        open.key = cost + (guide ? guide.sharpen(next, weight * estimate) : weight * estimate);
        open.push(next);
      }
    }
    this.visits = visits;
    return found;
  }

  /** Whether this search has found some way to a node. */
  hasReached(node: number): boolean {
    return this.#marks[node]! >= this.#mark;
  }

  /** Whether this search has found the cheapest way to a node. */
  hasVisited(node: number): boolean {
    return this.#marks[node] === this.#mark + 1;
  }

  /** In the midst of a search: the least that a way to a node that it has not visited can cost. */
  leastCostOf(grid: NavGrid, quest: Quest, node: number): number {
    return this.#open.lowest - this.#estimate(grid, quest, node);
  }

  /** The nodes from a start of the last search to one that it visited. */
  wayTo(node: number): number[] {
    const nodes: number[] = [];
    for (let at = node; at >= 0; at = this.#parents[at]!) nodes.push(at);
    return nodes.toReversed();
  }

  /** Gives up the room that it has for nodes which the grid no longer has. */
  trim({ links: { length } }: NavGrid): void {
    if (this.#marks.length > length) this.#resize(length);
  }

  #estimate(grid: NavGrid, { goal, diagonal, guide }: Quest, node: number): number {
    if (!goal) return 0;
    const plain =
      this.#weight * grid.topology.distance(grid.colOf(node), grid.rowOf(node), goal.col, goal.row, diagonal);
    return guide ? guide.sharpen(node, plain) : plain;
  }

  #fit({ links: { length } }: NavGrid): void {
    if (this.#marks.length < length) this.#resize(length);
  }

  #resize(length: number): void {
    this.costs = resized(this.costs, length);
    this.#parents = resized(this.#parents, length);
    this.#marks = resized(this.#marks, length);
    this.#skips = resized(this.#skips, length);
  }
}

/** Whether the caller blocks a step's end or, across a corner, either cell beside it. */
export function isShut(
  grid: NavGrid,
  node: number,
  way: number,
  next: number,
  blocked: (node: number) => boolean,
): boolean {
  return (
    blocked(next) ||
    (way >= grid.topology.edges &&
      (blocked(grid.step(node, way - 4)) || blocked(grid.step(node, (way - 3) & 3))))
  );
}
