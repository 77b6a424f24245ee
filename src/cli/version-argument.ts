import { devNull } from "node:os";
import path from "node:path";
import type { Command } from "commander";
import { quote, TilewrightError } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import { Files } from "../io/files.ts";
import { loadMapOn } from "../io/load.ts";
import type { InnerLoadOptions } from "../io/loading.ts";
import type { Platform } from "../io/platform.ts";
import { inspectFile } from "../io/world-file.ts";
import { nodePlatform } from "../node/platform.ts";
import { loadOptionsOf, type MapFlags, takeReadFlags } from "./map-argument.ts";

/** The flags of a command that reads several versions of one map. */
export interface VersionFlags extends MapFlags {
  path?: string | undefined;
}

/** Gives a command the flags for reading versions of a map. */
export function takeVersionFlags(command: Command): Command {
  return takeReadFlags(
    command.option("--path <file>", "where the map really lives, if these are temporary copies (git's %P)"),
  );
}

/** The bytes of a file that a command was given. */
export async function readVersion(file: string): Promise<Uint8Array> {
  const location = nodePlatform.absolute(file);
  return (await new Files(nodePlatform, {}, [location]).named(location, "map")).bytes;
}

/** Whether a file stands for no map, as the old version of one that was added does. */
export async function isAbsent(file: string): Promise<boolean> {
  return ["/dev/null", "nul", devNull].includes(file) || (await readVersion(file)).length === 0;
}

/** Loads a map from its own bytes and no other file, so that the result is the same wherever a copy of it lies. */
export async function openAlone(file: string): Promise<TileMap> {
  return loadMapOn(nodePlatform, await readVersion(file), {
    // Deep enough that no path in it climbs past the top.
    location: `${"/_".repeat(32)}/map${path.extname(file)}`,
    read: () => Promise.reject(new TilewrightError("not-found", "it is not read.")),
    lenient: true,
    links: false,
    decodeImages: false,
    onWarning: () => undefined,
  });
}

/** Loads one version of a map. Its tilesets may belong to another commit, so one that is missing is no error. */
export async function openVersion(
  file: string,
  flags: VersionFlags,
  options: InnerLoadOptions,
  platform: Platform = nodePlatform,
): Promise<TileMap> {
  const bytes = await readVersion(file);
  const location = nodePlatform.absolute(flags.path ?? file);
  try {
    const { kind, levels } = await inspectFile(nodePlatform, bytes, { location });
    if (kind === "world")
      throw new TilewrightError("unsupported", "This is a Tiled world. Name one of its maps.", {
        file: location,
      });
    if (levels.length > 1 && flags.level === undefined)
      throw new TilewrightError(
        "bad-argument",
        `Pick a level with --level: ${levels.slice(0, 20).map(quote).join(", ")}.`,
        { file: location },
      );
    const map = await loadMapOn(platform, bytes, {
      ...loadOptionsOf(flags),
      location,
      lenient: true,
      ...options,
    });
    // It was not read from the place that it is taken to lie at.
    if (flags.path !== undefined) map.origin = undefined;
    return map;
  } catch (error) {
    if (!(error instanceof TilewrightError) || error.file !== location) throw error;
    throw new TilewrightError(error.code, error.reason, {
      file: nodePlatform.absolute(file),
      line: error.line,
      path: error.path,
    });
  }
}
