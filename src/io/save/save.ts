import { badArgument, checkChoice, checkKeys, messageOf, quote, TilewrightError } from "../../core/errors.ts";
import { checkRegion } from "../../core/tile-layer.ts";
import { checkMap, type MapFormat, type TileMap } from "../../core/tile-map.ts";
import { isLocation, locate } from "../loading.ts";
import type { EncodeOptions, SaveOptions, SavePlatform } from "./options.ts";
import { Saving } from "./saving.ts";

/** Every format that can be written. */
export const FORMATS: readonly MapFormat[] = ["tmx", "tmj", "layered", "twmap"];
/** Every encoding of cells that can be written. */
export const ENCODINGS = ["csv", "base64", "zlib", "gzip"] as const;

const OPTIONS = [
  "format",
  "force",
  "embed",
  "unlink",
  "encoding",
  "onWarning",
  "read",
  "root",
  "allowNetwork",
  "limits",
];

/** `saveMap`, on a given platform. */
export async function saveMapOn(
  platform: SavePlatform,
  map: TileMap,
  target: string | URL | undefined,
  options: SaveOptions,
): Promise<void> {
  checkKeys("saveMap", options, [...OPTIONS, "write"]);
  const named = target ?? checkMap(map).location;
  if (named === undefined)
    throw badArgument("This map came from no file, so saveMap needs a path or URL to save it to.");
  if (!isLocation(named) || named === "")
    throw badArgument(`saveMap needs a path or URL to save to, not ${quote(named)}.`);
  const write = options.write ?? platform.write;
  if (!write)
    throw badArgument(
      "There is no disk here. Give saveMap a `write` function, or get the bytes from encodeMap.",
    );
  const location = locate(platform, named, options);
  const format = options.format ?? formatOfName(location, checkMap(map));
  if (!format)
    throw badArgument(
      `The name ${quote(String(named))} tells no format that can be written. End it in .tmx, .tmj or .twmap, or give the format: ${FORMATS.join(", ")}.`,
    );

  for (const [file, { bytes, done }] of (await prepare(platform, map, location, format, options, false))
    .outputs) {
    try {
      await write(file, bytes);
    } catch (error) {
      const reason = error instanceof TilewrightError ? error.reason : messageOf(error).replace(/\.?$/, ".");
      throw new TilewrightError("unwritable", `Can't write the file: ${reason}`, { file }, { cause: error });
    }
    done?.();
  }
}

/** `encodeMap`, on a given platform. */
export async function encodeMapOn(
  platform: SavePlatform,
  map: TileMap,
  options: EncodeOptions,
): Promise<Uint8Array> {
  checkKeys("encodeMap", options, [...OPTIONS, "location", "region"]);
  if (options.region && checkRegion(options.region) && (options.format ?? "twmap") !== "twmap")
    throw badArgument("Only a .twmap can hold a region of a map.");
  const location =
    options.location === undefined
      ? (checkMap(map).location ?? locate(platform, "", options))
      : locate(platform, options.location, options);
  const { outputs } = await prepare(platform, map, location, options.format ?? "twmap", options, true);
  return outputs.get(location)!.bytes;
}

/** The format that a file's name stands for. A map that goes back to its own file keeps its format. */
export function formatOfName(location: string, map: TileMap): MapFormat | undefined {
  const extension = /\.(\w+)$/.exec(location)?.[1]?.toLowerCase();
  // Bytes from encodeMap are loaded at the place of the map that they came from.
  const isRestored = map.format === "twmap" && /^(?:tmx|tmj|json|xml|ldtk)$/.test(extension ?? "");
  if (location === map.location && !isRestored) return FORMATS.find((each) => each === map.format);
  if (extension === "json") return map.format === "layered" ? "layered" : "tmj";
  return extension === "xml" ? "tmx" : FORMATS.find((format) => format === extension);
}

async function prepare(
  platform: SavePlatform,
  map: TileMap,
  location: string,
  format: MapFormat,
  options: SaveOptions,
  oneFile: boolean,
): Promise<Saving> {
  checkChoice("a format that can be written", format, FORMATS);
  if (options.encoding !== undefined) checkChoice("an encoding", options.encoding, ENCODINGS);
  if (options.embed && format !== "twmap" && format !== "tmx")
    throw badArgument("Only .twmap and TMX can embed images.");
  const saving = new Saving(platform, options, oneFile);
  await saving.add(checkMap(map), location, format);
  saving.report.settle(options);
  return saving;
}
