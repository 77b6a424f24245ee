import type { NavGrid } from "./nav-grid.ts";
import { Neighbours } from "./neighbours.ts";
import type { OpenList } from "./open-list.ts";
import { resized } from "./resized.ts";

/** The value of a node that a field has not reached. Any two values can be subtracted within 31 bits. */
export const UNREACHED = 2 ** 30 - 1;

/** What a field counts for a step of cost 1 across an edge, and across a corner. With no `corner`, it takes no such steps. */
export interface Measure {
  readonly edge: number;
  readonly corner?: number;
}

/** A cell that costs more counts as this, since a cost may be infinite. */
const COSTLIEST = 1e4;
/** Surveying a page takes about as long as visiting this many nodes. */
const PAGE_WORK = 2048;
/** A node takes about this many times as long where steps must be tried in both directions. */
const ONE_WAY_WORK = 8;

/**
 * Each node's distance from a source, worked out a little at a time. Steps count in both directions, at the lower cost of
 * their two ends, rounded down.
 *
 * Once it is settled, the values at the ends of any step differ by no more than that step costs. That is all that a search
 * relies on, so a new wall needs no mending beyond its chunk, and a new opening only lowers the values behind it.
 */
export class DistanceField {
  /** By node. Whole numbers, which a search can compare with no branches. */
  values = new Int32Array(0);
  /** The nodes whose neighbours may be too high. */
  readonly #unsettled = new Set<number>();
  readonly #grid: NavGrid;
  readonly #neighbours: Neighbours;
  readonly #measure: Measure;

  constructor(grid: NavGrid, measure: Measure) {
    this.#grid = grid;
    this.#neighbours = new Neighbours(grid);
    this.#measure = measure;
  }

  get settled(): boolean {
    return this.#unsettled.size === 0;
  }

  at(node: number): number {
    return node < this.values.length ? this.values[node]! : UNREACHED;
  }

  /** Makes a node a source. */
  plant(node: number, value: number): void {
    this.#fit()[node] = value;
    this.#unsettled.add(node);
  }

  /** Drops the values of some pages, which are filled in again from the nodes round them. */
  forget(pages: readonly number[], rim: readonly number[]): void {
    for (const page of pages) this.values.fill(UNREACHED, page << 8, (page + 1) << 8);
    for (const node of rim) if (this.at(node) < UNREACHED) this.#unsettled.add(node);
  }

  /** Works until it is settled or has done about `limit` nodes' work. Returns how much it did. */
  settle(open: OpenList, limit: number): number {
    const grid = this.#grid;
    const neighbours = this.#neighbours;
    const { edges } = grid.topology;
    const { edge, corner = 0 } = this.#measure;
    let values = this.#fit();
    let pages = grid.pageCount;
    let work = 2 * this.#unsettled.size;
    open.clear();
    for (const node of this.#unsettled) if ((open.key = values[node]!) < UNREACHED) open.seed(node);
    this.#unsettled.clear();

    const most = work + limit;
    for (let node = open.pop(); node >= 0; node = open.pop()) {
      if (work >= most) {
        this.#unsettled.add(node);
        continue;
      }
      const count = neighbours.around(node, corner > 0);
      work += grid.reversible ? 1 : ONE_WAY_WORK;
      if (grid.pageCount !== pages) {
        work += (grid.pageCount - pages) * PAGE_WORK;
        pages = grid.pageCount;
        values = this.#fit();
      }
      const here = values[node]!;
      for (let index = 0; index < count; index++) {
        const next = neighbours.nodes[index]!;
        const length = neighbours.ways[index]! < edges ? edge : corner;
        const step = grid.uniform
          ? length
          : Math.floor(length * Math.min(grid.costs[node]!, grid.costs[next]!, COSTLIEST));
        const value = Math.min(here + step, UNREACHED - 1);
        if (value >= values[next]!) continue;
        open.key = values[next] = value;
        open.push(next);
      }
    }
    return work;
  }

  #fit(): Int32Array<ArrayBuffer> {
    const { length } = this.values;
    const needed = this.#grid.links.length;
    if (length < needed) this.values = resized(this.values, needed).fill(UNREACHED, length);
    return this.values;
  }
}
