import type { Cell } from "../../core/geometry.ts";
import { EVERYWHERE } from "../solids.ts";
import type { NavGrid } from "./nav-grid.ts";
import { SAME } from "./open-list.ts";
import type { Quest, Search } from "./search.ts";

/** Keeps the visited node that is nearest to a cell, and of those the cheapest. */
export class Nearest {
  node: number | undefined;
  /** The square of its distance. */
  #best = Infinity;
  readonly #grid: NavGrid;
  readonly #search: Search;
  readonly #x: number;
  readonly #y: number;
  readonly #level: number | undefined;

  /** With a `level`, in the map's own pixels, height counts towards the distance. */
  constructor(grid: NavGrid, search: Search, { col, row }: Cell, level: number | undefined) {
    this.#grid = grid;
    this.#search = search;
    this.#x = grid.solids.cells.originX(col, row);
    this.#y = grid.solids.cells.originY(col, row);
    this.#level = level;
  }

  readonly visit = (node: number): void => {
    const { costs } = this.#search;
    const distance = this.#distanceOf(node);
    if (distance > this.#best || (distance === this.#best && costs[node]! >= costs[this.node!]!)) return;
    this.#best = distance;
    this.node = node;
  };

  /** The nodes that could yet take its place, or undefined if more than `limit` cells would have to be looked at. */
  rivals(quest: Quest, limit: number): number[] | undefined {
    const grid = this.#grid;
    const search = this.#search;
    const cells = this.#cellsInRange(limit);
    const cost = search.costs[this.node!]!;
    const isRival = (node: number): boolean => {
      const distance = this.#distanceOf(node);
      if (distance > this.#best || search.hasVisited(node)) return false;
      return distance < this.#best || !(search.leastCostOf(grid, quest, node) >= cost - SAME);
    };
    return cells?.flatMap(({ col, row }) => grid.nodesAt(col, row).filter(isRival));
  }

  /** At least those cells of the map that are as near as the best node. */
  #cellsInRange(limit: number): Cell[] | undefined {
    const { solids } = this.#grid;
    const { stepX, stepY, staggered } = solids.cells;
    const radius = Math.sqrt(this.#best);
    // Shifted strips put an origin up to a cell from where its column and row say.
    const slack = staggered ? 1 : SAME * (1 + radius);
    const { left, top, right, bottom } = solids.finite ? solids.extent : EVERYWHERE;
    const firstRow = Math.ceil(Math.max((this.#y - radius) / stepY - slack, top / stepY - 2));
    const lastRow = Math.min((this.#y + radius) / stepY + slack, bottom / stepY + 1);
    if (lastRow - firstRow > 8 * limit) return undefined;
    const cells: Cell[] = [];
    for (let row = firstRow; row <= lastRow; row++) {
      const down = Math.max(0, Math.abs(row * stepY - this.#y) - slack * stepY);
      const half = Math.sqrt(Math.max(0, this.#best - down * down));
      const firstCol = Math.ceil(Math.max((this.#x - half) / stepX - slack, left / stepX - 2));
      const lastCol = Math.min((this.#x + half) / stepX + slack, right / stepX + 1);
      if (cells.length + lastCol - firstCol > limit) return undefined;
      for (let col = firstCol; col <= lastCol; col++) cells.push({ col, row });
    }
    return cells;
  }

  #distanceOf(node: number): number {
    const grid = this.#grid;
    const { cells } = grid.solids;
    const col = grid.colOf(node);
    const row = grid.rowOf(node);
    const x = cells.originX(col, row) - this.#x;
    const y = cells.originY(col, row) - this.#y;
    const up = this.#level === undefined ? 0 : grid.heights[node]! - this.#level;
    return x * x + y * y + up * up;
  }
}
