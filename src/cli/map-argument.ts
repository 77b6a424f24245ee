import { type Command, InvalidArgumentError } from "commander";
import type { TileMap } from "../core/tile-map.ts";
import { loadMapOn } from "../io/load.ts";
import type { LoadOptions } from "../io/options.ts";
import { nodePlatform } from "../node/platform.ts";
import { say, showProgress } from "./terminal.ts";

/** The flags of every command that reads a map. */
export interface MapFlags {
  root?: string;
  project?: string | false;
  keepColumns?: boolean;
  allowNetwork?: boolean;
  level?: string;
}

/** Gives a command its map, and the flags for reading one. */
export function takeMap(command: Command): Command {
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

/** Loads a command's map, with progress, and with warnings on standard error. */
export async function openMap(
  location: string,
  flags: MapFlags,
  options: LoadOptions = {},
): Promise<TileMap> {
  try {
    return await loadMapOn(nodePlatform, location, {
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
