import { badArgument, quote } from "../../core/errors.ts";
import type { Stature } from "../options.ts";
import type { Costs } from "./own-costs.ts";

/** Who a path or a field is for. `stepHeight` and `headroom` default to those of the collision. */
export interface Agent extends Stature {
  /**
   * How many cells across it is, from 1 to 16. Its cell is the top-left one of those that it covers, or the top one of
   * diamonds and flat-topped hexagons. A step costs as much as the dearest cell that it then covers. Default: 1. On a
   * hexagonal map, size 2 covers three cells.
   */
  size?: number | undefined;
  /** What it pays for kinds of ground, and which it can't or can enter. Default: what the map says. */
  costs?: Costs | undefined;
}

/** The options of an {@link Agent}. */
export const AGENT_OPTIONS = ["stepHeight", "headroom", "size", "costs"];

const LARGEST = 16;

/** Returns the value if it is an agent's size, and throws otherwise. */
export function checkSize(size: number): number {
  if (Number.isInteger(size) && size >= 1 && size <= LARGEST) return size;
  throw badArgument(`size must be a whole number of cells from 1 to ${LARGEST}, not ${quote(size)}.`);
}
