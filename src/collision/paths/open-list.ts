import { enlarged } from "./nav-grid.ts";

/** Sums of √2 that are equal on paper differ by rounding. */
export const SAME = 1e-9;

/**
 * Nodes by rising priority. Those that tie with the last one taken skip the heap and come back newest first, which is
 * most of them on a grid, and which sends a search straight on instead of fanning it out.
 */
export class OpenList {
  /** The priority of the node last taken. */
  current = 0.5;
  #keys = new Float64Array(1024);
  #nodes = new Int32Array(1024);
  #size = 0;
  #ties = new Int32Array(1024);
  #tieCount = 0;

  clear(): void {
    this.#size = this.#tieCount = 0;
    this.current = -Infinity;
  }

  push(node: number, key: number): void {
    if (key <= this.current + SAME) {
      if (this.#tieCount === this.#ties.length) this.#ties = enlarged(this.#ties, 2 * this.#tieCount);
      this.#ties[this.#tieCount++] = node;
      return;
    }
    if (this.#size === this.#keys.length) {
      this.#keys = enlarged(this.#keys, 2 * this.#size);
      this.#nodes = enlarged(this.#nodes, 2 * this.#size);
    }
    const keys = this.#keys;
    const nodes = this.#nodes;
    let at = this.#size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent]! > key; at = parent, parent = (at - 1) >> 1) {
      keys[at] = keys[parent]!;
      nodes[at] = nodes[parent]!;
    }
    keys[at] = key;
    nodes[at] = node;
  }

  /** The next node, or -1 if there is none. */
  pop(): number {
    if (this.#tieCount > 0) return this.#ties[--this.#tieCount]!;
    if (this.#size === 0) return -1;
    const keys = this.#keys;
    const nodes = this.#nodes;
    const first = nodes[0]!;
    const size = --this.#size;
    const key = keys[size]!;
    this.current = keys[0]!;
    let at = 0;
    for (let child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && keys[child + 1]! < keys[child]!) child++;
      if (keys[child]! >= key) break;
      keys[at] = keys[child]!;
      nodes[at] = nodes[child]!;
    }
    keys[at] = key;
    nodes[at] = nodes[size]!;
    return first;
  }
}
