import type { ErrorCode } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import { overlook } from "./edits.ts";
import { type Failures, isDue, oneMore } from "./repairs.ts";
import type { Stock } from "./stock.ts";

/** What a world needs of the loader, for the linked layers whose sources could not be read. */
export interface LinkFetcher {
  /** Why a map still has such a layer, if it does. */
  faultOf(map: TileMap): ErrorCode | undefined;
  /** Asks for those sources again. Each change to the map is made within `apply`. */
  retry(map: TileMap, signal: AbortSignal, apply: (change: () => void) => void): Promise<void>;
}

/** Gives one map's linked layers the cells of sources that arrive late. That is no edit, though `onChange` hears of it. */
export class LinkRepair {
  readonly #map: TileMap;
  readonly #fetcher: LinkFetcher;
  readonly #stock: Stock;
  readonly #onChange: () => void;
  readonly #stop = new AbortController();
  /** Undefined while it asks, and once nothing is left to ask for. */
  #failures: Failures | undefined;

  constructor(map: TileMap, fetcher: LinkFetcher, stock: Stock, onChange: () => void) {
    this.#map = map;
    this.#fetcher = fetcher;
    this.#stock = stock;
    this.#onChange = onChange;
    this.#note(undefined);
  }

  /** Asks again, if it has waited long enough. The promise never rejects. */
  poll(): Promise<void> | undefined {
    const failures = this.#failures;
    if (!failures || !isDue(failures)) return undefined;
    this.#failures = undefined;
    const { signal } = this.#stop;
    return this.#stock
      .extend(this.#map, () => this.#fetcher.retry(this.#map, signal, this.#apply))
      .then(
        () => this.#note(failures),
        // A source that is refused, as by a limit, is as good as damaged.
        () => void (this.#failures = oneMore(failures, "invalid")),
      );
  }

  destroy(): void {
    this.#stop.abort();
  }

  #note(earlier: Failures | undefined): void {
    const code = this.#fetcher.faultOf(this.#map);
    this.#failures = code && oneMore(earlier, code);
  }

  readonly #apply = (change: () => void): void => {
    this.#stop.signal.throwIfAborted();
    overlook([this.#map], change);
    this.#onChange();
  };
}
