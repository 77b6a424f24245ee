import { badArgument } from "../../core/errors.ts";
import { CORNERS_KNOWN, EDGES_KNOWN, type NavGrid } from "./nav-grid.ts";
import { Neighbours } from "./neighbours.ts";
import { OpenList, SAME } from "./open-list.ts";
import { resized } from "./resized.ts";

/** On an infinite map a flood may reach this many cells, which is about what a grid keeps of blank ground. */
const MOST_CELLS = 400_000;

/** A node at which a flood starts, with its cost and the index of its goal. */
export interface Spring {
  readonly node: number;
  readonly cost: number;
  readonly goal: number;
}

/** Floods share this, since none can start within another. */
let shared: OpenList | undefined;

/** Dijkstra's search backwards from some goals: for each node, the cost of the cheapest way to one, and its first step. */
export class Flood {
  costs = new Float64Array(0);
  /** By node: the way on, or at a spring `~goal`. */
  ways = new Int32Array(0);
  /** By node: `#mark` once it has been reached in this flood, and one more once its cost is final. */
  #marks = new Int32Array(0);
  #mark = 0;
  readonly #grid: NavGrid;
  readonly #neighbours: Neighbours;

  constructor(grid: NavGrid) {
    this.#grid = grid;
    this.#neighbours = new Neighbours(grid);
  }

  /** Whether a node has a way to a goal. */
  has(node: number): boolean {
    return node >= 0 && node < this.#marks.length && this.#marks[node] === this.#mark + 1;
  }

  run(springs: readonly Spring[], diagonal: boolean, range: number): void {
    const grid = this.#grid;
    const { edges, opposite, cols, rows, colParity, rowParity } = grid.topology;
    const corners = diagonal && edges === 4;
    const known = corners ? CORNERS_KNOWN : EDGES_KNOWN;
    const wanted = corners ? 255 : (1 << edges) - 1;
    const neighbours = this.#neighbours;
    const open = (shared ??= new OpenList());
    if (this.#mark > 2 ** 29) this.#marks.fill((this.#mark = 0));
    const reached = (this.#mark += 2);
    let room = grid.solids.finite ? Infinity : MOST_CELLS;
    this.#fit();
    open.clear();
    for (const { node, cost, goal } of springs) {
      if (cost > range || (this.#marks[node] === reached && this.costs[node]! <= cost)) continue;
      this.#marks[node] = reached;
      open.key = this.costs[node] = cost;
      this.ways[node] = ~goal;
      open.seed(node);
    }

    // Every cell of every field passes through this loop.
    for (let node = open.pop(); node >= 0; node = open.pop()) {
      if (this.#marks[node] !== reached) continue;
      this.#marks[node] = reached + 1;
      if (--room < 0)
        throw badArgument(
          `A range of ${range} covers over ${MOST_CELLS} cells of this infinite map. Give the field a shorter one.`,
        );
      let links = grid.links[node]!;
      if ((links & known) === 0) links = grid.link(node, corners);
      // Usually the steps to a node are those from it, backwards, and need no list.
      const listed = links & 0xff00 || !(grid.reversible || grid.isPlain(node));
      let rest = listed ? neighbours.before(node, corners) : links & wanted;
      this.#fit();
      const { costs, ways } = this;
      const marks = this.#marks;
      const parity = ((node & colParity) | ((node >> 4) & rowParity)) << 3;
      const soFar = costs[node]!;
      const toll = grid.costs[node]!;
      while (rest !== 0) {
        let way: number;
        let other: number;
        if (listed) {
          way = neighbours.ways[--rest]!;
          other = neighbours.nodes[rest]!;
        } else {
          way = 31 - Math.clz32(rest & -rest);
          rest &= rest - 1;
          const x = (node & 15) + cols[parity + way]!;
          const y = ((node >> 4) & 15) + rows[parity + way]!;
          const page =
            (x | y) & ~15 ? grid.beside[9 * (node >> 8) + 3 * (y >> 4) + (x >> 4) + 4]! : node >> 8;
          other = (page << 8) | ((y & 15) << 4) | (x & 15);
        }
        const mark = marks[other]!;
        if (mark > reached) continue;
        const cost = soFar + (way < edges ? toll : Math.SQRT2 * toll);
        if ((mark === reached && cost >= costs[other]! - SAME) || cost > range + SAME) continue;
        marks[other] = reached;
        open.key = costs[other] = cost;
        ways[other] = opposite[way]!;
        open.push(other);
      }
    }
  }

  #fit(): void {
    const { length } = this.#grid.links;
    if (this.#marks.length === length) return;
    this.costs = resized(this.costs, length);
    this.ways = resized(this.ways, length);
    this.#marks = resized(this.#marks, length);
  }
}
