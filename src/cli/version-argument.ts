import type { Command } from "commander";
import { quote, TilewrightError } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import { Files } from "../io/files.ts";
import { loadMapOn } from "../io/load.ts";
import type { InnerLoadOptions } from "../io/loading.ts";
import { inspectFile } from "../io/world-file.ts";
import { nodePlatform } from "../node/platform.ts";
import { loadOptionsOf, type MapFlags, takeReadFlags } from "./map-argument.ts";

/** The flags of a command that reads several versions of one map. */
export interface VersionFlags extends MapFlags {
  path?: string;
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

/** Loads one version of a map. Its tilesets may belong to another commit, so one that is missing is no error. */
export async function openVersion(
  file: string,
  flags: VersionFlags,
  options: InnerLoadOptions,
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
    return await loadMapOn(nodePlatform, bytes, {
      ...loadOptionsOf(flags),
      location,
      lenient: true,
      ...options,
    });
  } catch (error) {
    if (!(error instanceof TilewrightError) || error.file !== location) throw error;
    throw new TilewrightError(error.code, error.reason, {
      file: nodePlatform.absolute(file),
      line: error.line,
      path: error.path,
    });
  }
}
