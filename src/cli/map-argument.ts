import { type Command, InvalidArgumentError, Option } from "commander";
import { TilewrightError } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import { loadWorldOn } from "../io/load-world.ts";
import type { InnerLoadOptions } from "../io/loading.ts";
import type { LoadOptions } from "../io/options.ts";
import { type FileFacts, inspectFile } from "../io/world-file.ts";
import { loadLevelOn } from "../io/world-level.ts";
import { nodePlatform } from "../node/platform.ts";
import type { World } from "../world/world.ts";
import { say, showProgress } from "./terminal.ts";

/** The flags of every command that reads a map. */
export interface MapFlags {
  root?: string;
  project?: string | false;
  keepColumns?: boolean;
  allowNetwork?: boolean;
  level?: string;
}

/** The flags of a command that also takes a whole world. */
export interface WorldFlags extends MapFlags {
  world?: string;
}

/** Gives a command its map or world, and the flags for reading one. */
export function takeMapOrWorld(command: Command): Command {
  const world = new Option("--world <name>", "one whole world of an LDtk project").conflicts("level");
  return takeMap(command).addOption(world);
}

/** Gives a command its map, and the flags for reading one. */
function takeMap(command: Command): Command {
  return takeReadFlags(
    command.argument("<map>", "a Tiled map or world, an LDtk project, or a layered JSON or .twmap map"),
  );
}

/** Gives a command the flags for reading maps. */
export function takeReadFlags(command: Command): Command {
  return command
    .option("--level <name>", "one level of an LDtk project, or one map of a Tiled world")
    .option("--root <dir>", "read nothing outside this folder")
    .option("--project <file>", "the .tiled-project with class defaults (default: the nearest)")
    .option("--no-project", "read no .tiled-project")
    .option("--keep-columns", "keep a tileset's saved columns if its image has changed width")
    .option("--allow-network", "let the map fetch the URLs that it names");
}

/** The options for loading that the flags stand for. */
export function loadOptionsOf({ root, project, keepColumns, allowNetwork, level }: MapFlags): LoadOptions {
  return { root, project, keepColumns, allowNetwork, level };
}

/** Loads a command's map, with progress, and with warnings on standard error. Of a Tiled world, `--level` picks one. */
export function openMap(location: string, flags: MapFlags, options: InnerLoadOptions = {}): Promise<TileMap> {
  return withProgress(flags, options, (all) =>
    loadLevelOn(nodePlatform, nodePlatform.absolute(location), all),
  );
}

/** Opens a command's world, with every depth shown. */
export async function openWorld(
  location: string,
  flags: WorldFlags,
  options: InnerLoadOptions = {},
): Promise<World> {
  const world = await withProgress(flags, options, (all) =>
    loadWorldOn(nodePlatform, nodePlatform.absolute(location), { ...all, world: flags.world }),
  );
  world.depth = "all";
  return world;
}

/** Tells what a command's file holds, and refuses a flag that picks a part which such a file does not have. */
export async function inspectArgument(location: string, flags: WorldFlags): Promise<FileFacts> {
  const facts = await inspectFile(nodePlatform, location, loadOptionsOf(flags));
  const refuse = (reason: string): Error => new TilewrightError("bad-argument", reason, { file: location });
  if (flags.world !== undefined && facts.kind !== "ldtk")
    throw refuse("--world picks a world of an LDtk project, which this is not.");
  if (flags.level !== undefined && facts.kind === "map")
    throw refuse("--level picks a map of a Tiled world or an LDtk project, which this is not.");
  return facts;
}

async function withProgress<T>(
  flags: MapFlags,
  options: InnerLoadOptions,
  load: (all: InnerLoadOptions) => Promise<T>,
): Promise<T> {
  try {
    return await load({
      ...loadOptionsOf(flags),
      onWarning: (warning) => say(`warning: ${warning.message}`),
      onProgress: ({ loaded, total }) => showProgress(`Reading files: ${loaded} of ${total}`),
      ...options,
    });
  } finally {
    showProgress(undefined);
  }
}

/** Makes a parser for a flag that takes a number. */
export function numberFlag(expected: string, accept: (value: number) => boolean): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (text.trim() !== "" && Number.isFinite(value) && accept(value)) return value;
    throw new InvalidArgumentError(`It must be ${expected}.`);
  };
}
