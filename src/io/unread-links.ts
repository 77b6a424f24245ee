import type { ErrorCode } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { Loading } from "./loading.ts";

/** The linked layers of a map that show their own copies, since their sources could not be read. */
export interface UnreadLinks {
  /** Why not: `unreadable` if any of the sources was out of reach. */
  readonly code: ErrorCode;
  /** Follows them again, in another load. Each change to the map is made within `apply`. */
  readonly retry: (loading: Loading, apply: (change: () => void) => void) => Promise<void>;
}

/** The maps that have such layers. */
export const unreadLinks = new WeakMap<TileMap, UnreadLinks>();
