import { TOUCH } from "../convex.ts";
import type { Footprint } from "./footprint.ts";
import type { NavGrid } from "./nav-grid.ts";
import type { Footing } from "./survey.ts";

/** Works out where an agent of several cells can stand, from the grid of one that is like it but covers one cell. */
export class SizedSurveyor {
  /** What the last survey found, from the lowest up. They are reused. */
  readonly footings: Footing[] = [];
  readonly #small: NavGrid;
  readonly #footprint: Footprint;

  constructor(small: NavGrid, footprint: Footprint) {
    this.#small = small;
    this.#footprint = footprint;
  }

  enter(): void {
    this.#small.update();
  }

  /** Returns how many footings a cell has. */
  survey(col: number, row: number): number {
    const small = this.#small;
    let found = 0;
    for (const first of small.nodesAt(col, row)) {
      const nodes = this.#nodesUnder(first);
      if (!nodes) continue;
      const footing = (this.footings[found++] ??= { z: 0, cost: 0, barred: 0 });
      footing.z = small.heights[first]!;
      footing.cost = footing.barred = 0;
      for (const node of nodes) {
        footing.cost = Math.max(footing.cost, small.costs[node]!);
        for (let way = 0; way < small.topology.edges; way++) {
          // Where there is no footing beyond, the agent has none either. Barring that too would only slow searches.
          if (small.step(node, way) < 0 && this.#nodesBeside(node, way).length > 0)
            footing.barred |= 0x100 << way;
        }
      }
    }
    return found;
  }

  /** The node under each cell of the footprint, or undefined if a wall, a fence or a ledge is in it. */
  #nodesUnder(first: number): number[] | undefined {
    const nodes = [first];
    for (const { from, to, way } of this.#footprint.joints) {
      const next = this.#joined(nodes[from]!, way);
      if (next < 0 || next !== (nodes[to] ??= next)) return undefined;
    }
    return nodes;
  }

  /** An agent may stand astride a one-way edge, whichever way that faces. */
  #joined(node: number, way: number): number {
    const small = this.#small;
    const next = small.step(node, way);
    if (next >= 0 || small.reversible) return next;
    const leadsBack = (other: number): boolean =>
      Math.abs(small.heights[other]! - small.heights[node]!) <= small.stepHeight + TOUCH &&
      small.step(other, small.topology.opposite[way]!) === node;
    return this.#nodesBeside(node, way).find(leadsBack) ?? -1;
  }

  #nodesBeside(node: number, way: number): number[] {
    const small = this.#small;
    const { col, row } = small.topology.beside({ col: small.colOf(node), row: small.rowOf(node) }, way);
    return small.nodesAt(col, row);
  }
}
