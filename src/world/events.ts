import { Emitter } from "../core/emitter.ts";
import type { TilewrightError } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { WorldEntry } from "./entry.ts";

/** What a world tells its listeners, by the name of the event. */
export interface WorldEvents {
  /** A map has joined `world.maps`, in its place. `edited` says that it comes with earlier edits. */
  load: { readonly entry: WorldEntry; readonly map: TileMap; readonly edited: boolean };
  /** A map has left `world.maps`. */
  unload: { readonly entry: WorldEntry; readonly map: TileMap };
  /** A map that `update` wanted could not be loaded. With no listener, this goes to `onWarning`. */
  error: { readonly entry: WorldEntry; readonly error: TilewrightError };
}

/** Makes the emitter of one world. */
export function createWorldEmitter(): Emitter<WorldEvents> {
  return new Emitter("a world", ["load", "unload", "error"]);
}
