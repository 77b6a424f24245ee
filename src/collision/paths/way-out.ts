import { TOUCH } from "../convex.ts";
import type { NavGrid } from "./nav-grid.ts";

/** A cell, with a height above the map in the map's own pixels. */
export interface Spot {
  readonly col: number;
  readonly row: number;
  readonly level: number;
}

/** A first step from a spot that is no node. */
export interface Exit {
  readonly way: number;
  readonly node: number;
  /** Across a corner: the two nodes that it passes between. */
  readonly beside: readonly number[];
}

/**
 * How a walker leaves a spot that has become solid or lost its floor, or undefined if the node at or under the spot will do.
 * It keeps to its level if it can, so that it does not drop through a bridge. Otherwise it takes any drop, so that it is
 * never stuck.
 */
export function exitsFrom(grid: NavGrid, spot: Spot): Exit[] | undefined {
  const under = grid.nodeAt(spot.col, spot.row, spot.level);
  const isNear = (node: number): boolean => spot.level - grid.heights[node]! <= grid.stepHeight + TOUCH;
  if (under >= 0 && isNear(under)) return undefined;
  const { topology } = grid;
  const all = topology.names.slice(0, topology.edges).flatMap((_, way) => {
    const at = topology.indexOf(spot.col, spot.row, way);
    const node = grid
      .nodesAt(spot.col + topology.cols[at]!, spot.row + topology.rows[at]!)
      .findLast((each) => grid.heights[each]! <= spot.level + grid.stepHeight + TOUCH);
    return node !== undefined && grid.admits(node, way) ? [{ way, node, beside: [] }] : [];
  });
  const level = all.filter(({ node }) => isNear(node));
  if (level.length === 0) return under >= 0 ? undefined : all;
  return [...level, ...(topology.edges === 4 ? cornersBetween(grid, level) : [])];
}

/** As from a node, both ways round a corner must lead there too. */
function cornersBetween(grid: NavGrid, exits: readonly Exit[]): Exit[] {
  return exits.flatMap((first) => {
    const second = exits.find(({ way }) => way === ((first.way + 1) & 3));
    const node = second ? grid.step(first.node, second.way) : -1;
    return second && node >= 0 && node === grid.step(second.node, first.way)
      ? [{ way: 4 + first.way, node, beside: [first.node, second.node] }]
      : [];
  });
}

/** Whether the caller blocks an exit's end or, across a corner, either cell beside it. */
export function isExitShut({ node, beside }: Exit, blocked: (node: number) => boolean): boolean {
  return blocked(node) || beside.some(blocked);
}
