// The types of what the Vite plugin imports. They are kept apart from it, so that a game needs neither Vite's types nor Node's.

import type { TileMap } from "../core/tile-map.ts";
import type { Patch } from "../edit/patch/patch.ts";
import type { LoadOptions } from "./options.ts";

/** How to load a map that was imported. */
export interface MapLoaderOptions extends Pick<
  LoadOptions,
  "signal" | "onProgress" | "onWarning" | "decodeImages" | "limits"
> {
  /**
   * A saved game. A patch is applied to the map as it is now, and `onWarning` hears what no longer fits. Bytes from
   * `encodeMap` are loaded in the map's place, with the same images.
   *
   * Such bytes show no later fix to the map, and need the map and its images to keep their paths. A saved game that is
   * damaged, or from a later release, rejects the load.
   */
  saved?: Patch | Uint8Array | null | undefined;
}

/** What importing a map through the Vite plugin gives. Each call loads a new map. */
export type MapLoader = (options?: MapLoaderOptions) => Promise<TileMap>;
