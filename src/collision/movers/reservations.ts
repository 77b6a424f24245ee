import type { PathCell } from "../paths/find-path.ts";
import type { Solids } from "../solids.ts";

/** Who holds which cells of a map. Two can share a cell only on floors that are `headroom` apart. */
export class Reservations<T> {
  readonly #solids: Solids;
  readonly #cells = new Map<string, { holder: T; z: number }[]>();

  constructor(solids: Solids) {
    this.#solids = solids;
  }

  /** Who holds a cell, other than `except`. With no `z`, on any floor. */
  holderOf({ col, row, z }: PathCell, except?: T): T | undefined {
    const { map, headroom } = this.#solids;
    const isLevel = (held: number): boolean =>
      z === undefined || Math.abs(held - (z - map.z) / map.scale) < headroom;
    return this.#cells.get(`${col},${row}`)?.find((each) => each.holder !== except && isLevel(each.z))
      ?.holder;
  }

  /** `z` is above the map, in its own pixels. */
  take(col: number, row: number, z: number, holder: T): void {
    const key = `${col},${row}`;
    this.#cells.set(key, [...(this.#cells.get(key) ?? []), { holder, z }]);
  }

  release(col: number, row: number, holder: T): void {
    const key = `${col},${row}`;
    const rest = this.#cells.get(key)?.filter((each) => each.holder !== holder) ?? [];
    if (rest.length > 0) this.#cells.set(key, rest);
    else this.#cells.delete(key);
  }
}
