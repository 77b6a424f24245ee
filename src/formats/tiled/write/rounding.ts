import type { Writing } from "./writing.ts";

const MOST = 2 ** 31 - 1;

/**
 * Rounds the numbers of one map, tileset, tile or object that Tiled holds as whole ones of 32 bits. It reads any other
 * in TMX as 0. The exact ones go in a property, from which reading puts them back.
 */
export class Rounding {
  readonly #writing: Writing;
  readonly #pairs: Record<string, [written: number, exact: number]> = {};

  constructor(writing: Writing) {
    this.#writing = writing;
  }

  /** The numbers to write for some fields. None is below `least`. */
  whole<K extends string>(numbers: Record<K, number>, least = -MOST): Record<K, number> {
    const rounded = Object.entries<number>(numbers).map(([key, given]) => {
      const exact = this.#writing.finite(given, key);
      if (this.#writing.dialect === "binary") return [key, exact];
      const written = Math.min(MOST, Math.max(least, Math.round(exact))) || 0;
      if (written !== exact) this.#pairs[key] = [written, exact];
      return [key, written];
    });
    return Object.fromEntries(rounded) as Record<K, number>;
  }

  /** The text of that property, or undefined if nothing has been rounded. */
  get exact(): string | undefined {
    return Object.keys(this.#pairs).length > 0 ? JSON.stringify(this.#pairs) : undefined;
  }
}
