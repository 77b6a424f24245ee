// Phaser's cache holds each map as it was read, and a scene plays on a copy whose cells are deferred.

import type * as Phaser from "phaser";
import { badArgument, messageOf, quote, TilewrightError } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import { copyMap } from "../edit/copy-map.ts";
import { isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";

/** A map or a world that a scene has from the cache, and what gives it back. */
export interface Loan {
  map: TileMap | World;
  end(): void;
}

const failures = new WeakMap<Phaser.Cache.BaseCache, Map<string, unknown>>();
const borrowers = new WeakMap<World, number>();

/** The game's cache of maps and worlds. */
export function cacheOf(scene: Phaser.Scene): Phaser.Cache.BaseCache {
  return scene.sys.cache.addCustom("tilewright");
}

/** Remembers why a key has no map. Phaser starts a scene whether or not its files have loaded. */
export function noteFailure(cache: Phaser.Cache.BaseCache, key: string, error: unknown): void {
  failures.set(cache, (failures.get(cache) ?? new Map<string, unknown>()).set(key, error));
}

/** Gives what was loaded under a key, as its files have it: a scene that restarts must not meet its own edits. */
export function borrow(scene: Phaser.Scene, key: string): Loan {
  const cache = cacheOf(scene);
  const loaded = cache.get(key) as TileMap | World | undefined;
  if (!loaded) throw whyAbsent(cache, key);
  if (!isWorld(loaded)) {
    const map = copyMap(loaded);
    loaded.onCopy?.(map);
    return { map, end() {} };
  }
  borrowers.set(loaded, (borrowers.get(loaded) ?? 0) + 1);
  const end = (): void => {
    borrowers.set(loaded, borrowers.get(loaded)! - 1);
    if (borrowers.get(loaded) === 0) loaded.unloadAll();
  };
  return { map: loaded, end };
}

function whyAbsent(cache: Phaser.Cache.BaseCache, key: string): TilewrightError {
  const cause = failures.get(cache)?.get(key);
  if (cause !== undefined) {
    const code = cause instanceof TilewrightError ? cause.code : "unreadable";
    return new TilewrightError(
      code,
      `The map ${quote(key)} did not load: ${messageOf(cause)}`,
      {},
      { cause },
    );
  }
  const keys = cache.getKeys().map((each) => quote(each));
  return badArgument(
    `No map is loaded as ${quote(key)}. Call this.load.tilewright(key, url) in preload.${keys.length > 0 ? ` These are loaded: ${keys.join(", ")}.` : ""}`,
  );
}
