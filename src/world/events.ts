import { badArgument, checkChoice, quote, type TilewrightError } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { WorldEntry } from "./entry.ts";

/** What a world tells its listeners, by the name of the event. */
export interface WorldEvents {
  /** A map has joined `world.maps`, in its place. `edited` says that it is one that was kept for its edits. */
  load: { readonly entry: WorldEntry; readonly map: TileMap; readonly edited: boolean };
  /** A map has left `world.maps`. */
  unload: { readonly entry: WorldEntry; readonly map: TileMap };
  /** A map that `update` wanted could not be loaded. With no listener, this goes to `onWarning`. */
  error: { readonly entry: WorldEntry; readonly error: TilewrightError };
}

/** The listeners of one world. */
export class WorldListeners {
  readonly #all = new Set<{ type: string; listener: (event: never) => void }>();

  add<K extends keyof WorldEvents>(type: K, listener: (event: WorldEvents[K]) => void): () => void {
    checkChoice("an event of a world", type, ["load", "unload", "error"]);
    if (typeof listener !== "function")
      throw badArgument(`A listener must be a function, not ${quote(listener)}.`);
    const each = { type, listener };
    this.#all.add(each);
    return () => void this.#all.delete(each);
  }

  /** Returns whether anyone listens. */
  emit<K extends keyof WorldEvents>(type: K, event: WorldEvents[K]): boolean {
    const listening = [...this.#all].filter((each) => each.type === type);
    for (const { listener } of listening) {
      try {
        listener(event as never);
      } catch (error) {
        // Reported as uncaught, so that the rest still hear and the world stays whole.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
    return listening.length > 0;
  }

  clear(): void {
    this.#all.clear();
  }
}
