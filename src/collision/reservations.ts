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
  /** By row and then column, since a walker's search asks about every cell that it reaches. */
  readonly #rows = new Map<number, Map<number, { holder: T; z: number; kind: string | undefined }[]>>();

  constructor(solids: Solids) {
    this.#solids = solids;
  }

  /** Who holds a cell, other than `except`. With no `z`, on any floor. */
  holderOf({ col, row, z }: Cell & { z?: number | undefined }, except?: T): T | undefined {
    const holds = this.#rows.get(row)?.get(col);
    if (!holds) return undefined;
    const { map, headroom } = this.#solids;
    const isLevel = (held: number): boolean =>
      z === undefined || Math.abs(held - (z - map.z) / map.scale) < headroom;
    return holds.find((each) => each.holder !== except && isLevel(each.z))?.holder;
  }

  /** The heights at which a kind of agent has a cell as its own, above the map and in its own pixels. */
  levelsAt(col: number, row: number, kind: string): number[] {
    return (
      this.#rows
        .get(row)
        ?.get(col)
        ?.filter((hold) => hold.kind === kind)
        .map(({ z }) => z) ?? []
    );
  }

  /** `z` is above the map, in its own pixels. `kind` is that of the holder's grid, if this is its own cell and not one more that it covers. */
  take(col: number, row: number, z: number, holder: T, kind?: string): void {
    let cells = this.#rows.get(row);
    if (!cells) this.#rows.set(row, (cells = new Map()));
    cells.set(col, [...(cells.get(col) ?? []), { holder, z, kind }]);
  }

  release(col: number, row: number, holder: T): void {
    const cells = this.#rows.get(row);
    if (!cells) return;
    const rest = cells.get(col)?.filter((each) => each.holder !== holder) ?? [];
    if (rest.length > 0) cells.set(col, rest);
    else cells.delete(col);
    if (cells.size === 0) this.#rows.delete(row);
  }
}
