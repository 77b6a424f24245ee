import { checkKeys } from "../../core/errors.ts";
import { checkCollision, type Collision } from "../collision.ts";
import { AGENT_OPTIONS } from "./agent.ts";
import { blockedNodes, cellOf, nodeOf, type PathCell, type SearchOptions } from "./find-path.ts";
import { navGridOf } from "./nav-grid.ts";

/** How many columns and rows away it looks. */
const REACH = 64;

/**
 * A cell in which to put someone: the given one if they can stand there, or else the nearest that they can stand in and
 * step out of. It is undefined if there is none within 64 columns and rows. With a `z`, no higher floor counts.
 * Walkers are not in the way unless `blocked` says so.
 *
 * @example const hero = new GridWalker(collision, findOpenCell(collision, door) ?? home);
 */
export function findOpenCell(
  collision: Collision,
  cell: Readonly<PathCell>,
  options: Omit<SearchOptions, "diagonal" | "budget"> = {},
): PathCell | undefined {
  checkKeys("findOpenCell", options, ["blocked", ...AGENT_OPTIONS]);
  const grid = navGridOf(checkCollision(collision).solids, options);
  const isBlocked = blockedNodes(grid, options.blocked);
  const isOpen = (node: number): boolean => node >= 0 && !isBlocked?.(node);
  const own = nodeOf(grid, "findOpenCell's cell", cell);
  if (isOpen(own)) return cellOf(grid, own, cell.z !== undefined);

  const { cells } = grid.solids;
  const ways = Array.from({ length: grid.topology.edges }, (_, way) => way);
  const [x, y] = [cells.originX(cell.col, cell.row), cells.originY(cell.col, cell.row)];
  let best: PathCell | undefined;
  let least = Infinity;
  // No cell of a ring is nearer than this, so the search ends soon after its first find.
  for (let ring = 1; ring <= REACH && (ring - 1) * Math.min(cells.stepX, cells.stepY) < least; ring++) {
    for (let down = -ring; down <= ring; down++) {
      for (let across = -ring; across <= ring; across += Math.abs(down) === ring ? 1 : 2 * ring) {
        const [col, row] = [cell.col + across, cell.row + down];
        const distance = Math.hypot(cells.originX(col, row) - x, cells.originY(col, row) - y);
        if (distance >= least) continue;
        const node = nodeOf(grid, "A cell", { col, row, z: cell.z });
        if (!isOpen(node) || ways.every((way) => grid.step(node, way) < 0)) continue;
        best = cellOf(grid, node, cell.z !== undefined);
        least = distance;
      }
    }
  }
  return best;
}
