import { Heap } from "./heap.ts";
import { resized } from "./resized.ts";

/** Sums of √2 that are equal on paper differ by rounding. */
export const SAME = 1e-9;

/** On an even grid, a step raises a priority by one of five amounts at most, or by none. */
const LANES = 5;
/** Nodes that a lane can hold: a power of two. */
const LANE_SIZE = 1 << 13;

/**
 * Nodes by rising priority. Those that tie with the last one taken come back newest first, which sends a search straight
 * on instead of fanning it out. Those that exceed it by the same amount arrive in order, and so wait in a plain queue, a
 * lane. Only what fits no lane costs a heap's work.
 */
export class OpenList {
  /** The priority of the next node to be pushed. A field, since a fraction that is passed may be boxed. */
  key = 0;
  #current = 0;
  #tolerance = SAME;
  #ties = new Int32Array(1024);
  #tieCount = 0;
  #lanes = 0;
  /** By lane: what its nodes exceed the current priority by, and how many have left and joined it. */
  readonly #rises = new Float64Array(LANES);
  readonly #heads = new Int32Array(LANES);
  readonly #tails = new Int32Array(LANES);
  readonly #keys = new Float64Array(LANES * LANE_SIZE);
  readonly #nodes = new Int32Array(LANES * LANE_SIZE);
  readonly #heap = new Heap();

  /** The priority of the node last taken. None that is waiting has a lower one. */
  get lowest(): number {
    return this.#current;
  }

  /** Empties it. From now on, priorities that differ by no more than `tolerance` tie. */
  clear(tolerance = SAME): void {
    this.#tolerance = tolerance;
    this.#heap.size = this.#tieCount = this.#lanes = 0;
  }

  /** Adds a node to start from, whose priority is `key`. */
  seed(node: number): void {
    this.#heap.push(node, this.key);
  }

  push(node: number): void {
    const rise = this.key - this.#current;
    if (rise <= this.#tolerance) return this.#tie(node);
    let lane = 0;
    while (lane < this.#lanes && Math.abs(this.#rises[lane]! - rise) > this.#tolerance) lane++;
    if (lane === this.#lanes && lane < LANES) {
      this.#rises[this.#lanes++] = rise;
      this.#heads[lane] = this.#tails[lane] = 0;
    }
    if (lane === LANES || this.#tails[lane]! - this.#heads[lane]! >= LANE_SIZE)
      return this.#heap.push(node, this.key);
    const at = lane * LANE_SIZE + (this.#tails[lane]!++ & (LANE_SIZE - 1));
    this.#keys[at] = this.key;
    this.#nodes[at] = node;
  }

  /** The next node, or -1 if there is none. */
  pop(): number {
    if (this.#tieCount === 0) this.#advance();
    return this.#tieCount === 0 ? -1 : this.#ties[--this.#tieCount]!;
  }

  /** Moves on to the lowest priority that is waiting, and makes ties of all that have it. */
  #advance(): void {
    const heap = this.#heap;
    const keys = this.#keys;
    const heads = this.#heads;
    const tails = this.#tails;
    let lowest = heap.size > 0 ? heap.keys[0]! : Infinity;
    for (let lane = 0; lane < this.#lanes; lane++) {
      const key = keys[lane * LANE_SIZE + (heads[lane]! & (LANE_SIZE - 1))]!;
      if (heads[lane] !== tails[lane] && key < lowest) lowest = key;
    }
    this.#current = lowest;
    while (heap.size > 0 && heap.keys[0]! <= lowest + this.#tolerance) this.#tie(heap.pop());
    for (let lane = 0; lane < this.#lanes; lane++) {
      for (; heads[lane] !== tails[lane]; heads[lane]!++) {
        const at = lane * LANE_SIZE + (heads[lane]! & (LANE_SIZE - 1));
        if (keys[at]! > lowest + this.#tolerance) break;
        this.#tie(this.#nodes[at]!);
      }
    }
  }

  #tie(node: number): void {
    if (this.#tieCount === this.#ties.length) this.#ties = resized(this.#ties, 2 * this.#tieCount);
    this.#ties[this.#tieCount++] = node;
  }
}
