import type { Point } from "../../core/geometry.ts";
import type { Box } from "../convex.ts";
import type { Finder } from "../finder.ts";
import { OPAQUE } from "../part.ts";
import type { Solids } from "../solids.ts";
import { type Blocker, Blockers, exitOf, holds } from "./blockers.ts";
import { VisibleCells } from "./visible-cells.ts";

/** The ground pixels, across and down, that are one cell of a radius: so that each cell's neighbours across its edges are 1 away. */
export function unitOf({ cells: { staggered, stepX, stepY, cell }, map }: Solids): Point {
  if (!staggered) return { x: stepX, y: stepY };
  const [along, across] = cell.points.length === 6 ? [1, Math.sqrt(0.75)] : [Math.SQRT2, Math.SQRT1_2];
  return map.staggerAxis === "x"
    ? { x: stepX / across, y: stepY / along }
    : { x: stepX / along, y: stepY / across };
}

/** A box of the map's own ground that holds every cell within a radius of one. */
export function boxInSight(solids: Solids, col: number, row: number, radius: number): Box {
  const { cells } = solids;
  const unit = unitOf(solids);
  const [x, y] = [cells.originX(col, row) + cells.centre.x, cells.originY(col, row) + cells.centre.y];
  const [across, down] = [radius * unit.x + cells.cell.right, radius * unit.y + cells.cell.bottom];
  return { left: x - across, top: y - down, right: x + across, bottom: y + down };
}

/**
 * Sight among any shapes, on any grid. An open cell is seen if the line to its centre is clear, as in `castAmongSquares`. A
 * wall, which is a cell whose centre is in something opaque, is seen if the line to some point of its face is. `eye` is
 * measured from the centre of the viewer's cell.
 */
export function castAmongShapes(
  finder: Finder,
  col: number,
  row: number,
  radius: number,
  eye: Point = { x: 0, y: 0 },
): VisibleCells {
  const { solids } = finder;
  const { cells } = solids;
  const { stepX, stepY, centre, cell } = cells;
  const unit = unitOf(solids);
  const [cols, rows] = [Math.ceil((radius * unit.x) / stepX) + 1, Math.ceil((radius * unit.y) / stepY) + 1];
  const [originX, originY] = [cells.originX(col, row) + eye.x, cells.originY(col, row) + eye.y];
  const pieces = finder.within(boxInSight(solids, col, row, radius)).list(OPAQUE);
  const blockers = new Blockers(pieces, originX + centre.x, originY + centre.y, cell);

  const keyOf = (across: number, down: number): number => (down + rows) * (2 * cols + 1) + across + cols;
  const xOf = (across: number, down: number): number => cells.originX(col + across, row + down) - originX;
  const yOf = (across: number, down: number): number => cells.originY(col + across, row + down) - originY;
  const walls = new Map<number, Blocker[]>();
  // A staggered cell lies up to half a step from where its column and row would put it.
  const slack = cells.staggered ? 0.51 : 0.01;
  for (const blocker of blockers.all) {
    const { shape, x, y } = blocker;
    const left = Math.max(-cols, Math.ceil((eye.x + x + shape.left) / stepX - slack));
    const right = Math.min(cols, (eye.x + x + shape.right) / stepX + slack);
    const bottom = Math.min(rows, (eye.y + y + shape.bottom) / stepY + slack);
    for (
      let down = Math.max(-rows, Math.ceil((eye.y + y + shape.top) / stepY - slack));
      down <= bottom;
      down++
    ) {
      for (let across = left; across <= right; across++) {
        if (!holds(shape, xOf(across, down) - x, yOf(across, down) - y)) continue;
        const key = keyOf(across, down);
        if (!walls.get(key)?.push(blocker)) walls.set(key, [blocker]);
      }
    }
  }

  // From a cell's centre to its corners and the middles of its edges.
  const spokes = cell.points.flatMap(({ x, y }, index) => {
    const last = cell.points.at(index - 1)!;
    return [
      { x: x - centre.x, y: y - centre.y },
      { x: (x + last.x) / 2 - centre.x, y: (y + last.y) / 2 - centre.y },
    ];
  });
  const showsFace = (holders: readonly Blocker[], x: number, y: number): boolean =>
    spokes.some((spoke) => {
      let steps = 0;
      for (const each of holders)
        steps = Math.max(steps, exitOf(each.shape, x - each.x, y - each.y, spoke.x, spoke.y));
      // A face that lies beyond the next cell's centre is that cell's.
      return steps < 2 && blockers.isClear(x + steps * spoke.x, y + steps * spoke.y);
    });

  const found = new VisibleCells(col, row, cols, rows);
  for (let down = -rows; down <= rows; down++) {
    for (let across = -cols; across <= cols; across++) {
      const [x, y] = [xOf(across, down), yOf(across, down)];
      if (((x + eye.x) / unit.x) ** 2 + ((y + eye.y) / unit.y) ** 2 > radius * radius + 1e-9) continue;
      const holders = walls.get(keyOf(across, down));
      const isSeen =
        (across === 0 && down === 0) || (holders ? showsFace(holders, x, y) : blockers.isClear(x, y));
      if (isSeen && solids.hasCell(col + across, row + down)) found.toggle(col + across, row + down);
    }
  }
  return found;
}
