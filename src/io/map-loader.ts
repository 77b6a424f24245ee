// The types of what the Vite plugin imports. They are kept apart from it, so that a game needs neither Vite's types nor Node's.

import type { TileMap } from "../core/tile-map.ts";
import type { LoadOptions } from "./options.ts";

/** How to load a map that was imported. */
export interface MapLoaderOptions extends Pick<
  LoadOptions,
  "signal" | "onProgress" | "onWarning" | "decodeImages" | "limits"
> {
  /** What `encodeMap` made of this map, to load in its place with the same images. */
  saved?: Uint8Array | undefined;
}

/** What importing a map through the Vite plugin gives. Each call loads a new map. */
export type MapLoader = (options?: MapLoaderOptions) => Promise<TileMap>;
