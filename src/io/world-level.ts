import { quote, TilewrightError } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { WorldEntry } from "../world/entry.ts";
import { listEntries } from "../world/roster.ts";
import { loadMapOn } from "./load.ts";
import { loadWorldOn } from "./load-world.ts";
import type { InnerLoadOptions } from "./loading.ts";
import type { Platform } from "./platform.ts";
import { inspectFile } from "./world-file.ts";

/** `loadMap` for the commands, where `level` also picks one map of a Tiled world. That map is not moved to its place. */
export async function loadLevelOn(
  platform: Platform,
  location: string,
  options: InnerLoadOptions,
): Promise<TileMap> {
  try {
    return await loadMapOn(platform, location, options);
  } catch (error) {
    const mayBeWorld = error instanceof TilewrightError && error.code === "unsupported";
    if (!mayBeWorld || (await inspectFile(platform, location, options)).kind !== "world") throw error;
  }
  const world = await loadWorldOn(platform, location, { ...options, apart: true });
  const map = await world.load(entryNamed(world.entries, options.level, location));
  world.destroy();
  return map;
}

/** By its path as the world writes it, or else its file's name, with or without the extension. */
function entryNamed(entries: readonly WorldEntry[], level: string | undefined, file: string): WorldEntry {
  if (level === undefined)
    throw new TilewrightError(
      "unsupported",
      `This is a Tiled world. Pick one of its maps with --level. ${listEntries(entries)}`,
      { file },
    );
  const exact = entries.find(({ name }) => name === level);
  const found = entries.filter(({ name }) => {
    const own = name.replace(/^.*[/\\]/s, "");
    return [own, own.replace(/\.\w+$/, "")].includes(level);
  });
  if (exact ?? new Set(found.map(({ name }) => name)).size === 1) return exact ?? found[0]!;
  throw found.length === 0
    ? new TilewrightError("not-found", `The world has no map ${quote(level)}. ${listEntries(entries)}`, {
        file,
      })
    : new TilewrightError(
        "invalid",
        `Several of the world's maps are named ${quote(level)}. ${listEntries(found)}`,
        { file },
      );
}
