import type { Cell, Point } from "../../core/geometry.ts";
import type { CellGeometry } from "../cell-geometry.ts";
import type { Topology } from "./topology.ts";

/** Two cells of a footprint that share an edge, by their indexes, and the way from the first to the second. */
export interface Joint {
  readonly from: number;
  readonly to: number;
  readonly way: number;
}

/**
 * The cells that an agent covers, measured from its own cell, which is the first. They are a square of four-sided cells.
 * Of hexagons they are the roundest patch that is `size` across: 1, 3, 7, 12 and so on.
 */
export class Footprint {
  readonly size: number;
  /** Sorted so that each leads from the first cell, or from one that an earlier joint leads to. */
  readonly joints: Joint[] = [];
  /** From the centre of the first cell to the middle of them all, on the map's own ground. */
  readonly middle: Point = { x: 0, y: 0 };
  /** By the parity of the first cell. */
  readonly #offsets: Cell[][];
  readonly #topology: Topology;

  constructor(topology: Topology, cells: CellGeometry, size: number) {
    const { names, staggered, edges, colParity, rowParity } = topology;
    this.size = size;
    this.#topology = topology;
    const hexagonal = edges === 6;
    const inRows = hexagonal && rowParity === 1;
    const across = names.indexOf(staggered && !inRows ? "down-right" : "right");
    const down = names.indexOf(staggered ? "down-left" : "down");
    const between = names.indexOf(inRows ? "down-right" : "down");
    const places: [number, number][] = [];
    for (let j = 0; j < size; j++)
      for (let i = 0; i < size; i++)
        if (!hexagonal || (i - j <= size >> 1 && j - i <= (size - 1) >> 1)) places.push([i, j]);
    const steps = [[1, 0, across], [0, 1, down], ...(hexagonal ? [[1, 1, between]] : [])];
    places.forEach(([i, j], from) => {
      for (const [di, dj, way] of steps) {
        const to = places.findIndex((place) => place[0] === i + di! && place[1] === j + dj!);
        if (to >= 0) this.joints.push({ from, to, way: way! });
      }
    });
    this.#offsets = [0, 1].map((parity) => {
      const first = { col: parity & colParity, row: parity & rowParity };
      const all = [first];
      for (const { from, to, way } of this.joints) all[to] = topology.beside(all[from]!, way);
      return all.map(({ col, row }) => ({ col: col - first.col, row: row - first.row }));
    });
    for (const { col, row } of this.#offsets[0]!) {
      this.middle.x += cells.originX(col, row) - cells.originX(0, 0);
      this.middle.y += cells.originY(col, row) - cells.originY(0, 0);
    }
    this.middle.x /= places.length;
    this.middle.y /= places.length;
  }

  /** The cells that an agent in a cell covers. */
  cellsAt(col: number, row: number): Cell[] {
    return this.#offsetsAt(col, row).map((offset) => ({ col: col + offset.col, row: row + offset.row }));
  }

  /** The cells in which an agent covers a cell. */
  cellsCovering(col: number, row: number): Cell[] {
    return this.#offsets.flatMap((offsets) =>
      offsets
        .map((offset) => ({ col: col - offset.col, row: row - offset.row }))
        .filter((cell) => this.#offsetsAt(cell.col, cell.row) === offsets),
    );
  }

  #offsetsAt(col: number, row: number): Cell[] {
    return this.#offsets[this.#topology.indexOf(col, row, 0) >> 3]!;
  }
}
