import type { Collision } from "../collision/collision.ts";
import type { Box } from "../collision/convex.ts";
import type { Piece } from "../collision/piece.ts";
import { Blockers } from "../collision/sight/blockers.ts";
import type { VisibleCells } from "../collision/sight/visible-cells.ts";
import type { Cell, Point } from "../core/geometry.ts";

const STEPS = [-1, 0, 1];
/** How far towards a cell's corners the lines go, so that they don't touch the cell beside it. */
const INSET = 0.99;

/**
 * Takes out of `seen` the cells that lie even partly behind a map that is not loaded. Its walls are not known yet, and a fog
 * never forgets. `eye` is measured from the centre of the cell `from`, and `reach` holds all that is seen.
 */
export function hideBehindUnloaded(
  { world, solids }: Collision,
  seen: VisibleCells,
  from: Cell,
  eye: Point | undefined,
  { left, top, right, bottom }: Box,
): void {
  const { place, cells } = solids;
  if (!world?.isMissingIn({ x: place.x + left, y: place.y + top, width: right - left, height: bottom - top }))
    return;
  const { cell, centre } = cells;
  const cols = Math.ceil((right - left) / 2 / cells.stepX);
  const rows = Math.ceil((bottom - top) / 2 / cells.stepY);
  // A line that comes back onto a map has crossed the rim of the unknown, so the rest of that is left out.
  const rim: Piece[] = [];
  for (let row = from.row - rows; row <= from.row + rows; row++)
    for (let col = from.col - cols; col <= from.col + cols; col++)
      if (!solids.hasCell(col, row) && STEPS.some((y) => STEPS.some((x) => solids.hasCell(col + x, row + y))))
        rim.push({ part: { shape: cell }, x: cells.originX(col, row), y: cells.originY(col, row) } as Piece);

  const eyeX = cells.originX(from.col, from.row) + (eye?.x ?? 0);
  const eyeY = cells.originY(from.col, from.row) + (eye?.y ?? 0);
  const blockers = new Blockers(rim, eyeX + centre.x, eyeY + centre.y, cell);
  seen.forEach((col, row) => {
    const [x, y] = [cells.originX(col, row) - eyeX, cells.originY(col, row) - eyeY];
    const isClear = (corner: Point): boolean =>
      blockers.isClear(x + INSET * (corner.x - centre.x), y + INSET * (corner.y - centre.y));
    if (!cell.points.every(isClear)) seen.toggle(col, row);
  });
}
