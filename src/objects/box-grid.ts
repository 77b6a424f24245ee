import { gridKey } from "../core/chunk-store.ts";

/** A box by its edges. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A box that spans more squares than this is tested by every search instead. */
const MOST_SQUARES = 256;
const FARTHEST_SQUARE = 2 ** 24;

/** Boxes, filed by the squares of a coarse grid. A box must not change while it is filed. */
export class BoxGrid<T extends Box> {
  /** The oldest first. */
  readonly all = new Set<T>();
  /** What the latest search found. Entries beyond its count are left over, so that a search makes no garbage. */
  readonly found: T[] = [];
  readonly #side: number;
  readonly #squares = new Map<number, T[]>();
  readonly #large: T[] = [];
  #count = 0;

  /** `side` is that of a square. */
  constructor(side: number) {
    this.#side = side;
  }

  add(box: T): void {
    this.all.add(box);
    this.#file(box, (list) => list.push(box));
  }

  delete(box: T): void {
    if (!this.all.delete(box)) return;
    this.#file(box, (list) => list.splice(list.indexOf(box), 1));
    this.found.length = 0;
  }

  /** Puts the boxes that overlap or touch an area in `found`, and returns how many they are. */
  search(area: Box): number {
    const side = this.#side;
    const left = Math.floor(area.left / side);
    const top = Math.floor(area.top / side);
    const right = Math.floor(area.right / side);
    const bottom = Math.floor(area.bottom / side);
    this.#count = 0;
    const isNear = Math.max(-left, -top, right, bottom) < FARTHEST_SQUARE;
    if (!isNear || (right - left + 1) * (bottom - top + 1) > this.#squares.size + 16) {
      this.#searchAll(area);
      return this.#count;
    }
    for (let index = 0; index < this.#large.length; index++) this.#offer(this.#large[index]!, area);
    for (let y = top | 0; y <= bottom; y++) {
      for (let x = left | 0; x <= right; x++) {
        const list = this.#squares.get(gridKey(x, y));
        if (!list) continue;
        for (let index = 0; index < list.length; index++) {
          const box = list[index]!;
          // A box is in several squares, and is offered by the first that is searched.
          if (
            (x === left || x === Math.floor(box.left / side)) &&
            (y === top || y === Math.floor(box.top / side))
          )
            this.#offer(box, area);
        }
      }
    }
    return this.#count;
  }

  /** False if no box holds the top-left corner of this one. It is quicker than a search. */
  mayHold({ left: x, top: y }: Box): boolean {
    if (this.#large.length > 0) return true;
    const list = this.#squares.get(gridKey(Math.floor(x / this.#side) | 0, Math.floor(y / this.#side) | 0));
    if (!list) return false;
    for (let index = 0; index < list.length; index++) {
      const box = list[index]!;
      if (box.left <= x && box.right >= x && box.top <= y && box.bottom >= y) return true;
    }
    return false;
  }

  #searchAll(area: Box): void {
    for (const box of this.all) this.#offer(box, area);
  }

  #offer(box: T, area: Box): void {
    if (box.left <= area.right && box.right >= area.left && box.top <= area.bottom && box.bottom >= area.top)
      this.found[this.#count++] = box;
  }

  /** Changes each list that a box belongs in. */
  #file(box: T, change: (list: T[]) => unknown): void {
    const side = this.#side;
    const left = Math.floor(box.left / side);
    const top = Math.floor(box.top / side);
    const right = Math.floor(box.right / side);
    const bottom = Math.floor(box.bottom / side);
    const isNear = Math.max(-left, -top, right, bottom) < FARTHEST_SQUARE;
    if (!isNear || (right - left + 1) * (bottom - top + 1) > MOST_SQUARES) return void change(this.#large);
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const list = this.#squares.get(gridKey(x, y)) ?? [];
        change(list);
        if (list.length > 0) this.#squares.set(gridKey(x, y), list);
        else this.#squares.delete(gridKey(x, y));
      }
    }
  }
}
