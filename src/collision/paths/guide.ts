import type { DistanceField } from "./distance-field.ts";

/** How many landmarks one search consults: those that say most about its start. */
const CONSULTED = 8;

/**
 * Bounds what is left of a way by the triangle inequality: a node is at least as far from the goal as their distances
 * from a landmark differ.
 */
export class Guide {
  readonly #fields: Int32Array[];
  /** By landmark: the value of the first of the goal's nodes. */
  readonly #goals: Int32Array;
  /** The most by which the goal's other nodes differ from those. */
  readonly #slack: number;
  readonly #unit: number;

  /** Each field must be settled, and must have reached the start and all of the goals. A step of cost 1 counts `unit` in them. */
  constructor(fields: readonly DistanceField[], unit: number, start: number, goals: readonly number[]) {
    const goal = goals[0]!;
    const gap = (values: Int32Array, node: number): number => Math.abs(values[node]! - values[goal]!);
    const best = fields
      .map(({ values }) => values)
      .toSorted((a, b) => gap(b, start) - gap(a, start))
      .slice(0, CONSULTED);
    this.#fields = best;
    this.#goals = new Int32Array(best.map((values) => values[goal]!));
    this.#slack = Math.max(...goals.map((node) => Math.max(...best.map((values) => gap(values, node)))));
    this.#unit = unit;
  }

  /** The greater of an estimate for a node and the landmarks' bounds. */
  sharpen(node: number, estimate: number): number {
    const fields = this.#fields;
    const goals = this.#goals;
    let bound = 0;
    // Which landmark wins is a toss-up, so signs and masks stand in for branches that would be mispredicted.
    for (let index = 0; index < fields.length; index++) {
      const gap = (fields[index]![node]! - goals[index]!) | 0;
      const excess = ((gap ^ (gap >> 31)) - (gap >> 31) - bound) | 0;
      bound = (bound + (excess & ~(excess >> 31))) | 0;
    }
    return Math.max(estimate, (bound - this.#slack) / this.#unit);
  }
}
