import { CORNERS_KNOWN, EDGES_KNOWN, enlarged, type NavGrid } from "./nav-grid.ts";
import { OpenList, SAME } from "./open-list.ts";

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
}

/** A* over a grid. Its arrays are kept from one search to the next, and a mark tells their old contents from new. */
export class Search {
  /** By node: the cost of the best way to it. */
  costs = new Float64Array(0);
  #parents = new Int32Array(0);
  /** By node: `#mark` once it has been reached in this search, and one more once it has been visited. */
  #marks = new Int32Array(0);
  #mark = 0;
  /** By node: the ways from it that are not worth trying. */
  #skips = new Uint8Array(0);
  readonly #open = new OpenList();

  /** Returns the goal's node, or -1 if it was not reached. */
  run(grid: NavGrid, { starts, goal, diagonal, range, budget, blocked, visit }: Quest): number {
    const { topology } = grid;
    const { edges, cols: colSteps, rows: rowSteps, colParity, rowParity, staggered, detours } = topology;
    const ways = diagonal ? (1 << topology.names.length) - 1 : (1 << edges) - 1;
    const corners = ways >> edges !== 0;
    const known = corners ? CORNERS_KNOWN : EDGES_KNOWN;
    const flat = !blocked && !grid.solids.hasHeight && grid.solids.blockHeight > grid.stepHeight;
    const shortcut = corners ? 2 - Math.SQRT2 : 0;
    // No step costs less than this, so the estimate is never too high.
    const weight = goal
      ? grid.solids.layers.reduce((lowest, layer) => Math.min(lowest, layer.lowestCost), 1)
      : 0;
    const { col: goalCol = 0, row: goalRow = 0, nodes: goals = [] } = goal ?? {};
    const open = this.#open;
    if (this.#mark > 2 ** 29) this.#marks.fill((this.#mark = 0));
    const reached = (this.#mark += 2);
    const visited = reached + 1;
    this.#fit(grid);
    open.clear();
    for (const { node, cost } of starts) {
      if (cost > range + SAME) continue;
      open.key =
        cost + weight * topology.distance(grid.colOf(node), grid.rowOf(node), goalCol, goalRow, corners);
      open.seed(node);
      this.costs[node] = cost;
      this.#parents[node] = -1;
      this.#skips[node] = 0;
      this.#marks[node] = reached;
    }

    // Every cell of every search passes through this loop.
    for (let node = open.pop(), left = budget; node >= 0 && left > 0; node = open.pop()) {
      if (this.#marks[node] === visited) continue;
      this.#marks[node] = visited;
      left--;
      visit?.(node);
      const page = node >> 8;
      const across = node & 15;
      const down = (node >> 4) & 15;
      const col = grid.cols[page]! + across;
      const row = grid.rows[page]! + down;
      if (col === goalCol && row === goalRow && goals.includes(node)) return node;
      let links = grid.links[node]!;
      if ((links & known) === 0) {
        links = grid.link(node, corners);
        this.#fit(grid);
      }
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
        open.key = cost + weight * estimate;
        open.push(next);
      }
    }
    return -1;
  }

  /** The nodes from a start of the last search to one that it visited. */
  wayTo(node: number): number[] {
    const nodes: number[] = [];
    for (let at = node; at >= 0; at = this.#parents[at]!) nodes.push(at);
    return nodes.toReversed();
  }

  #fit({ links: { length } }: NavGrid): void {
    if (this.#marks.length >= length) return;
    this.costs = enlarged(this.costs, length);
    this.#parents = enlarged(this.#parents, length);
    this.#marks = enlarged(this.#marks, length);
    this.#skips = enlarged(this.#skips, length);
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
