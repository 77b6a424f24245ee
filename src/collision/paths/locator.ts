import { FOOTING } from "../../grid/footing.ts";
import type { NavGrid } from "./nav-grid.ts";

/**
 * Finds the cell and the node of an agent from where its middle is. It works through fields, since a fraction that is
 * passed or returned may be boxed, and reading a flow field must make no garbage.
 */
export class Locator {
  /** A point of the map's own ground. With no height, `level` is NaN. */
  x = 0.5;
  y = 0.5;
  level = 0.5;
  col = 0;
  row = 0;
  readonly #grid: NavGrid;

  constructor(grid: NavGrid) {
    this.#grid = grid;
  }

  /** Sets `col` and `row` to the cell that holds the point. */
  findCell(): void {
    const { solids, topology } = this.#grid;
    const { stepX, stepY, offX, offY, staggered, cell } = solids.cells;
    this.col = Math.floor(this.x / stepX) | 0;
    this.row = Math.floor(this.y / stepY) | 0;
    if (!staggered) return;
    const inColumns = topology.colParity === 1;
    // The corners beside a cell's tip belong to the strip before.
    for (let tries = 0; ; tries++) {
      if (inColumns) this.row = Math.floor((this.y - offY[this.col & 1]!) / stepY) | 0;
      else this.col = Math.floor((this.x - offX[this.row & 1]!) / stepX) | 0;
      if (tries === 1) return;
      const x = this.x - this.col * stepX - offX[this.row & 1]!;
      const y = this.y - this.row * stepY - offY[this.col & 1]!;
      let isBefore = false;
      for (let side = 0; side < cell.sides.length; side++) {
        const { nx, ny, reach } = cell.sides[side]!;
        isBefore ||= (inColumns ? nx : ny) < 0 && nx * x + ny * y > reach;
      }
      if (!isBefore) return;
      if (inColumns) this.col--;
      else this.row--;
    }
  }

  /**
   * The node of a cell that is at or under `level`, or with no level the lowest; -1 if there is none, or the cell has not been
   * surveyed. On stairs a large agent's first cell may be above its middle, so it gets the nearest in height.
   */
  nodeIn(col: number, row: number): number {
    const grid = this.#grid;
    const pages = grid.pagesAt(col, row);
    if (!pages) return -1;
    let best = -1;
    for (let rank = 0; rank < pages.length; rank++) {
      const node = (pages[rank]! << 8) | ((row & 15) << 4) | (col & 15);
      const above = grid.heights[node]! - this.level;
      if (Number.isNaN(grid.heights[node])) break;
      if (Number.isNaN(above)) return node;
      if (above <= FOOTING) best = node;
      else if (grid.footprint.size > 1 && (best < 0 || above < this.level - grid.heights[best]!)) return node;
    }
    return best;
  }
}
