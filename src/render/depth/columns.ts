import type { Rect } from "../../core/geometry.ts";
import type { Figure } from "./figure.ts";

const NARROWEST = 32;
const MOST = 512;

/** Indices of figures, by the upright strips of the view that they reach into, so that neighbours are quick to find. */
export class Columns {
  /** Each in rising order. */
  readonly strips: number[][];
  readonly #left: number;
  readonly #width: number;

  constructor(visible: Rect) {
    this.#left = visible.x;
    this.#width = Math.max(NARROWEST, visible.width / MOST);
    this.strips = Array.from({ length: Math.floor(visible.width / this.#width) + 1 }, () => []);
  }

  /** The strip that an x falls in, or the nearest. */
  at(x: number): number {
    return Math.max(0, Math.min(this.strips.length - 1, Math.floor((x - this.#left) / this.#width)));
  }

  add({ left, right }: Figure, index: number): void {
    for (let strip = this.at(left), last = this.at(right); strip <= last; strip++)
      this.strips[strip]!.push(index);
  }
}

/** The place in a rising list of the first number above a given one. */
export function firstAbove(list: readonly number[], value: number): number {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >> 1;
    if (list[middle]! <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}
