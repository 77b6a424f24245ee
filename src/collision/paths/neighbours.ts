import { CORNERS_KNOWN, EDGES_KNOWN, type NavGrid } from "./nav-grid.ts";

/** Lists the nodes that are a step from a node, or a step to it. The lists are reused. */
export class Neighbours {
  readonly nodes: number[] = [];
  /** For each of those, the way to it. */
  readonly ways: number[] = [];
  readonly #grid: NavGrid;

  constructor(grid: NavGrid) {
    this.#grid = grid;
  }

  /** Lists those from which a step leads to a node. Returns how many there are. */
  before(node: number, corners = false): number {
    const count = this.#listAfter(node, corners);
    return this.#grid.reversible ? count : this.#listBefore(node, corners, 0);
  }

  /** Lists those that a step joins to a node in either direction, some of them twice. Returns how many there are. */
  around(node: number, corners: boolean): number {
    const count = this.#listAfter(node, corners);
    return this.#grid.reversible ? count : this.#listBefore(node, corners, count);
  }

  /** This also surveys the cells round the node, so `reversible` holds for them afterwards. */
  #listAfter(node: number, corners: boolean): number {
    const grid = this.#grid;
    const { topology } = grid;
    let links = grid.links[node]!;
    if ((links & (corners ? CORNERS_KNOWN : EDGES_KNOWN)) === 0) links = grid.link(node, corners);
    const parity = topology.indexOf(node, node >> 4, 0);
    let count = 0;
    for (let rest = links & (corners ? 255 : (1 << topology.edges) - 1); rest !== 0; rest &= rest - 1) {
      const way = 31 - Math.clz32(rest & -rest);
      const x = (node & 15) + topology.cols[parity + way]!;
      const y = ((node >> 4) & 15) + topology.rows[parity + way]!;
      const page = (x | y) & ~15 ? grid.beside[9 * (node >> 8) + 3 * (y >> 4) + (x >> 4) + 4]! : node >> 8;
      this.ways[count] = way;
      this.nodes[count++] =
        links & (0x100 << way) ? grid.step(node, way) : (page << 8) | ((y & 15) << 4) | (x & 15);
    }
    return count;
  }

  #listBefore(node: number, corners: boolean, listed: number): number {
    const grid = this.#grid;
    const { topology } = grid;
    const [col, row] = [grid.colOf(node), grid.rowOf(node)];
    let count = listed;
    for (let way = 0; way < (corners ? topology.names.length : topology.edges); way++) {
      const at = topology.indexOf(col, row, way);
      for (const other of grid.nodesAt(col + topology.cols[at]!, row + topology.rows[at]!)) {
        if (grid.step(other, topology.opposite[way]!) !== node) continue;
        this.ways[count] = way;
        this.nodes[count++] = other;
      }
    }
    return count;
  }
}
