/** Something that a renderer has prepared, and can prepare again. */
export interface Cached {
  /** What it costs to keep. */
  readonly bytes: number;
  /** The number of the draw that last used it. */
  usedAt: number;
  /** Frees it, and makes whatever pointed at it forget it. */
  dispose(): void;
}

/** The default for `RendererOptions.cacheBytes`. */
export const DEFAULT_CACHE_BYTES = 128 * 2 ** 20;

/** What has gone unused for this long is dropped, so that a map that is no longer drawn can be collected. */
const IDLE_MILLISECONDS = 20_000;

/** What this many draws have used counts as in use, since a frame may be several: of a few layers each, or of several maps. */
const RECENT_DRAWS = 16;

/** Keeps what a renderer has prepared within a budget, dropping what was used longest ago. */
export class Cache {
  /** The number of the current draw. Users of an entry copy it to `usedAt`. */
  now = 0;
  readonly #budget: number;
  readonly #entries = new Map<Cached, number>();
  #bytes = 0;
  #exhaustedAt = -1;
  #sweptAt = 0;
  #sweptTime = performance.now();

  constructor(budget: number) {
    this.#budget = budget;
  }

  /** Starts a draw. */
  tick(): void {
    if (++this.now % 64 !== 0 || performance.now() - this.#sweptTime < IDLE_MILLISECONDS) return;
    for (const entry of this.#entries.keys()) if (entry.usedAt < this.#sweptAt) this.drop(entry);
    this.#sweptAt = this.now;
    this.#sweptTime = performance.now();
  }

  /** Drops old entries until there is room, and says whether there is. What is in use is never dropped. */
  makeRoom(bytes: number): boolean {
    if (this.#bytes + bytes > this.#budget && this.#exhaustedAt !== this.now) {
      // Well under the budget, so that this sort is rare.
      const goal = this.#budget * 0.8 - bytes;
      const old = [...this.#entries.keys()]
        .filter((entry) => entry.usedAt <= this.now - RECENT_DRAWS)
        .toSorted((a, b) => a.usedAt - b.usedAt);
      for (const entry of old) if (this.#bytes > goal) this.drop(entry);
      if (this.#bytes > goal) this.#exhaustedAt = this.now;
    }
    return this.#bytes + bytes <= this.#budget;
  }

  /** Takes in an entry, or notes its new size, even if that goes over the budget. */
  keep(entry: Cached): void {
    entry.usedAt = this.now;
    const growth = entry.bytes - (this.#entries.get(entry) ?? 0);
    if (growth > 0) this.makeRoom(growth);
    this.#entries.set(entry, entry.bytes);
    this.#bytes += growth;
  }

  drop(entry: Cached): void {
    this.#bytes -= this.#entries.get(entry) ?? 0;
    if (this.#entries.delete(entry)) entry.dispose();
  }

  clear(): void {
    for (const entry of this.#entries.keys()) this.drop(entry);
  }
}
