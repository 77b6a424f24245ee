import type { Axial } from "../paint/axes.ts";

/** From a cell to the neighbour beyond each spot. */
export const TOWARDS: readonly Axial[] = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];

/** In half cells, a spot is one point, whichever of the cells round it names it. */
const SHARERS = TOWARDS.map(([x, y]) =>
  TOWARDS.map(([ownX, ownY], own) => ({ du: (x - ownX) / 2, dv: (y - ownY) / 2, own })).filter(
    ({ du, dv }) => Number.isInteger(du) && Number.isInteger(dv),
  ),
);

/** The two or four cells that meet at a spot of a cell, that one included, each with its own number for the spot. */
export function sharersOf([u, v]: Axial, spot: number): [cell: Axial, spot: number][] {
  return SHARERS[spot]!.map(({ du, dv, own }) => [[u + du, v + dv], own]);
}
