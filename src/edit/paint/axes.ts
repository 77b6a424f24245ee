import type { Cell } from "../../core/geometry.ts";
import type { MapLayout } from "../../core/map-layout.ts";

/** A cell along {@link Axes}. */
export type Axial = readonly [u: number, v: number];

/**
 * Coordinates in which the same step always leads to the same neighbour. On most maps they are columns and rows. On
 * staggered and hexagonal ones, `u` runs down to the right and `v` down to the left, as on an isometric map.
 */
export interface Axes {
  readonly staggered: boolean;
  /** Hexagons have two more neighbours: at (1, `skew`) and (-1, -`skew`). For other cells it is 0. */
  readonly skew: -1 | 0 | 1;
  toAxial(cell: Readonly<Cell>): Axial;
  toCell(u: number, v: number): Cell;
}

const PLAIN: Axes = {
  staggered: false,
  skew: 0,
  toAxial: ({ col, row }) => [col, row],
  toCell: (col, row) => ({ col, row }),
};

/** The axes of a map, or plain ones for a layer that is in none. */
export function axesOf(layout: MapLayout | undefined): Axes {
  if (layout?.orientation !== "staggered" && layout?.orientation !== "hexagonal") return PLAIN;
  const inColumns = layout.staggerAxis === "x";
  // In half cells: how far every other strip is shifted from the first.
  const shift = (strip: number): number => (strip & 1) * (layout.staggerIndex === "even" ? -1 : 1);
  return {
    staggered: true,
    skew: layout.orientation === "staggered" ? 0 : inColumns ? 1 : -1,
    toAxial({ col, row }) {
      const [x, y] = inColumns ? [col, 2 * row + shift(col)] : [2 * col + shift(row), row];
      return [(x + y) / 2, (y - x) / 2];
    },
    toCell(u, v) {
      const [x, y] = [u - v, u + v];
      return inColumns ? { col: x, row: (y - shift(x)) / 2 } : { col: (x - shift(y)) / 2, row: y };
    },
  };
}

/** The cells of a straight line, both ends included, each touching the one before. */
export function cellsBetween(axes: Axes, from: Cell, to: Cell): Cell[] {
  const [u, v] = axes.toAxial(from);
  const [endU, endV] = axes.toAxial(to);
  const [du, dv] = [endU - u, endV - v];
  // A hexagon's third axis. Two of the three are rounded, and the one that was furthest off follows from them.
  const dw = axes.skew === 0 ? 0 : du - axes.skew * dv;
  const steps = Math.max(Math.abs(du), Math.abs(dv), Math.abs(dw));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const share = steps === 0 ? 0 : step / steps;
    const exact = [du * share + 1e-7, dv * share + 3e-7, dw * share + 1e-7 - axes.skew * 3e-7];
    let [a = 0, b = 0] = exact.map(Math.round);
    if (axes.skew !== 0) {
      const errors = exact.map((value) => Math.abs(value - Math.round(value)));
      const worst = errors.indexOf(Math.max(...errors));
      if (worst === 0) a = Math.round(exact[2]!) + axes.skew * b;
      if (worst === 1) b = (a - Math.round(exact[2]!)) * axes.skew;
    }
    return axes.toCell(u + a, v + b);
  });
}
