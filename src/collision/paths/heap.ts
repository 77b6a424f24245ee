import { resized } from "./resized.ts";

/** Nodes by rising key. */
export class Heap {
  size = 0;
  /** The first is the lowest. */
  keys = new Float64Array(256);
  #nodes = new Int32Array(256);

  push(node: number, key: number): void {
    if (this.size === this.keys.length) {
      this.keys = resized(this.keys, 2 * this.size);
      this.#nodes = resized(this.#nodes, 2 * this.size);
    }
    const { keys } = this;
    const nodes = this.#nodes;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent]! > key; at = parent, parent = (at - 1) >> 1) {
      keys[at] = keys[parent]!;
      nodes[at] = nodes[parent]!;
    }
    keys[at] = key;
    nodes[at] = node;
  }

  /** Takes out the node with the lowest key. There must be one. */
  pop(): number {
    const { keys } = this;
    const nodes = this.#nodes;
    const first = nodes[0]!;
    const size = --this.size;
    const key = keys[size]!;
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
