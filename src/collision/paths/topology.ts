import type { Cell } from "../../core/geometry.ts";
import type { TileMap } from "../../core/tile-map.ts";
import type { CellGeometry } from "../cell-geometry.ts";

/** A way from a cell to its neighbour, on the ground: `up` is towards row 0. A hexagon has six of the eight. */
export type Direction =
  "up" | "up-right" | "right" | "down-right" | "down" | "down-left" | "left" | "up-left";

/** Every direction, with its signs. */
export const DIRECTIONS: Readonly<Record<Direction, readonly [x: number, y: number]>> = {
  up: [0, -1],
  "up-right": [1, -1],
  right: [1, 0],
  "down-right": [1, 1],
  down: [0, 1],
  "down-left": [-1, 1],
  left: [-1, 0],
  "up-left": [-1, -1],
};

const LEVEL: Direction[] = ["up", "right", "down", "left"];
const SLANTED: Direction[] = ["up-right", "down-right", "down-left", "up-left"];

/**
 * Which cells of a map are neighbours. Ways are numbered clockwise: first those across an edge, and then, on a grid of
 * four-sided cells, those across a corner. Way `4 + i` lies between ways `i` and `i + 1`.
 */
export class Topology {
  readonly names: readonly Direction[];
  /** How many ways cross an edge. */
  readonly edges: number;
  /** By way: the way back. */
  readonly opposite: readonly number[];
  /** Steps in columns and rows, at `8 * parity + way`. */
  readonly cols = new Int8Array(16);
  readonly rows = new Int8Array(16);
  /** A cell's parity is `(col & colParity) | (row & rowParity)`. */
  readonly colParity: number;
  readonly rowParity: number;
  /** Whether cells lie in shifted strips, and if so whether even strips (1) or odd ones (0) are shifted. */
  readonly staggered: boolean;
  /**
   * At `256 * way + open`: after a step from a cell whose open ways are those bits, the ways that lead back to that cell or
   * to one that it can step to itself. Where all cells cost the same, no shortest path takes them.
   */
  readonly detours = new Uint8Array(8 * 256);
  readonly #shifted: number;

  constructor(map: TileMap, cells: CellGeometry) {
    const inColumns = map.staggerAxis === "x";
    const hexagonal = map.orientation === "hexagonal" && map.hexSideLength > 0;
    this.staggered = cells.staggered;
    this.colParity = Number(cells.staggered && inColumns);
    this.rowParity = Number(cells.staggered && !inColumns);
    this.#shifted = Number(map.staggerIndex === "even");
    this.edges = hexagonal ? 6 : 4;
    if (!cells.staggered) this.names = [...LEVEL, ...SLANTED];
    else if (hexagonal)
      this.names = [...SLANTED, ...(inColumns ? (["up", "down"] as const) : (["right", "left"] as const))];
    else this.names = [...SLANTED, "right", "down", "left", "up"];
    this.opposite = this.names.map((name) =>
      this.names.findIndex((other) =>
        DIRECTIONS[other].every((sign, axis) => sign === -DIRECTIONS[name][axis]!),
      ),
    );

    for (const parity of [0, 1]) {
      this.names.forEach((name, way) => {
        const [x, y] = DIRECTIONS[name];
        // Across the strips, and along them.
        const [u, v] = inColumns ? [x, y] : [y, x];
        const strips = v === 0 ? 2 * u : u;
        const along = u === 0 || v === 0 ? v : (v + (parity === this.#shifted ? -1 : 1)) / 2;
        this.cols[8 * parity + way] = !cells.staggered ? x : inColumns ? strips : along;
        this.rows[8 * parity + way] = !cells.staggered ? y : inColumns ? along : strips;
      });
    }
    if (!cells.staggered) this.#findDetours();
  }

  /** The index into `cols` and `rows` of a way from a cell. */
  indexOf(col: number, row: number, way: number): number {
    return (((col & this.colParity) | (row & this.rowParity)) << 3) + way;
  }

  /** The cell that a way leads to from another. */
  beside({ col, row }: Cell, way: number): Cell {
    const at = this.indexOf(col, row, way);
    return { col: col + this.cols[at]!, row: row + this.rows[at]! };
  }

  /** The length of the shortest way between two cells with nothing between, where a step across a corner is √2. */
  distance(col: number, row: number, toCol: number, toRow: number, diagonal: boolean): number {
    let a = Math.abs(toCol - col);
    let b = Math.abs(toRow - row);
    if (this.staggered) {
      const strips = this.colParity ? a : b;
      const halves = Math.abs(this.#halves(toCol, toRow) - this.#halves(col, row));
      if (this.edges === 6) return strips + Math.max(0, (halves - strips) / 2);
      a = (strips + halves) / 2;
      b = Math.abs(strips - halves) / 2;
    }
    return diagonal ? Math.max(a, b) + (Math.SQRT2 - 1) * Math.min(a, b) : a + b;
  }

  #findDetours(): void {
    const { cols, rows, detours } = this;
    for (let pair = 0; pair < 64; pair++) {
      const [first, second] = [pair >> 3, pair & 7];
      const [col, row] = [cols[first]! + cols[second]!, rows[first]! + rows[second]!];
      const direct = this.names.findIndex((_, way) => cols[way] === col && rows[way] === row);
      for (let open = 0; open < 256; open++) {
        if ((col === 0 && row === 0) || (direct >= 0 && open & (1 << direct)))
          detours[256 * first + open]! |= 1 << second;
      }
    }
  }

  /** How far along its strip a cell is, in halves of a cell. */
  #halves(col: number, row: number): number {
    return this.colParity ? 2 * row + ((col & 1) ^ this.#shifted) : 2 * col + ((row & 1) ^ this.#shifted);
  }
}
