import { type Command, Option } from "commander";
import { TilewrightError } from "../core/errors.ts";
import { isWritable, MAP_FORMATS, writableFormats } from "../core/map-formats.ts";
import type { MapFormat, TileMap } from "../core/tile-map.ts";
import type { SaveOptions } from "../io/save/options.ts";
import { ENCODINGS, formatOfName, saveMapOn } from "../io/save/save.ts";
import { nodeSavePlatform } from "../node/save-platform.ts";
import type { MapFlags } from "./map-argument.ts";
import { say, showProgress } from "./terminal.ts";

/** The flags of every command that writes a map. */
export interface WriteFlags
  extends MapFlags, Pick<SaveOptions, "format" | "force" | "encoding" | "embed" | "unlink"> {}

/** Gives a command the flags for writing a map. */
export function takeWriteFlags(command: Command): Command {
  return command
    .addOption(
      new Option("--format <name>", "the format to write (default: by the extension)").choices(
        writableFormats(),
      ),
    )
    .addOption(
      new Option("--encoding <name>", "how Tiled's formats store cells (default: as they were read)").choices(
        ENCODINGS,
      ),
    )
    .option(
      "--force",
      "write even if something is lost: what the format can't hold, or what has changed on disk",
    );
}

/** Saves a command's map, with warnings on standard error. */
export async function writeMap(
  map: TileMap,
  file: string,
  flags: WriteFlags,
  more: SaveOptions = {},
): Promise<void> {
  const { format, force, encoding, embed, unlink, root, allowNetwork } = flags;
  showProgress("Writing…");
  try {
    const onWarning = (warning: TilewrightError): void => say(`warning: ${warning.message}`);
    await saveMapOn(nodeSavePlatform, map, file, {
      format,
      force,
      encoding,
      embed,
      unlink,
      root,
      allowNetwork,
      onWarning,
      ...more,
    });
  } finally {
    showProgress(undefined);
  }
}

/** The format in which a map is to go to a file. If nothing tells it, the command was called wrongly. */
export function formatFor(command: Command, map: TileMap, file: string, flags: WriteFlags): MapFormat {
  const location = nodeSavePlatform.absolute(file);
  if (map.format && !isWritable(map.format) && location === map.location)
    throw new TilewrightError(
      "unsupported",
      `${MAP_FORMATS[map.format].name} can't be written. Name another file for the result.`,
      { file },
    );
  const format = flags.format ?? formatOfName(location, map);
  if (!format)
    command.error(
      `error: the name '${file}' tells no format that can be written. End it in .tmx, .tmj or .twmap, or add --format.`,
    );
  if (flags.embed && !MAP_FORMATS[format].embedsImages)
    command.error("error: only .twmap and TMX can embed images.");
  return format;
}
