import type { Cell } from "../core/geometry.ts";
import type { Solids } from "./solids.ts";

const crowds = new WeakMap<Solids, Reservations<unknown>>();

/** The cells that the walkers of a collision hold. */
export function crowdOf<T>(solids: Solids): Reservations<T> {
  if (!crowds.has(solids)) crowds.set(solids, new Reservations(solids));
  return crowds.get(solids) as Reservations<T>;
}

/** Who holds which cells of a map. Two can share a cell only on floors that are `headroom` apart. */
export class Reservations<T> {
  readonly #solids: Solids;
  readonly #cells = new Map<string, { holder: T; z: number }[]>();

  constructor(solids: Solids) {
    this.#solids = solids;
  }

  /** Who holds a cell, other than `except`. With no `z`, on any floor. */
  holderOf({ col, row, z }: Cell & { z?: number | undefined }, except?: T): T | undefined {
    const { map, headroom } = this.#solids;
    const isLevel = (held: number): boolean =>
      z === undefined || Math.abs(held - (z - map.z) / map.scale) < headroom;
    return this.#cells.get(`${col},${row}`)?.find((each) => each.holder !== except && isLevel(each.z))
      ?.holder;
  }

  /** The heights at which a cell is held, above the map and in its own pixels. */
  levelsAt(col: number, row: number): number[] {
    return this.#cells.get(`${col},${row}`)?.map(({ z }) => z) ?? [];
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
