import { badArgument, checkChoice, checkKeys, quote } from "../../core/errors.ts";
import { extensionsOf, isWritable, MAP_FORMATS, traitsOf, writableFormats } from "../../core/map-formats.ts";
import { checkRegion } from "../../core/tile-layer.ts";
import { checkMap, type MapFormat, type TileMap } from "../../core/tile-map.ts";
import { extensionOf } from "../../formats/kind/by-name.ts";
import { isLocation, locate } from "../loading.ts";
import type { EncodeOptions, SaveOptions, SavePlatform } from "./options.ts";
import { Report } from "./report.ts";
import { Saving } from "./saving.ts";
import { callersStore, cannotWrite } from "./store.ts";
import { SaveTransaction } from "./transaction.ts";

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

/** Saves to disk take turns, so that one which is not waited for can't make the next find its files changed. */
let latestSave: Promise<unknown> = Promise.resolve();

/** `saveMap`, on a given platform. */
export async function saveMapOn(
  platform: SavePlatform,
  map: TileMap,
  target: string | URL | undefined,
  options: SaveOptions,
): Promise<void> {
  checkKeys("saveMap", options, [...OPTIONS, "write", "checkWrite", "along"]);
  const named = target ?? checkMap(map).location;
  if (named === undefined)
    throw badArgument("This map came from no file, so saveMap needs a path or URL to save it to.");
  if (!isLocation(named) || named === "")
    throw badArgument(`saveMap needs a path or URL to save to, not ${quote(named)}.`);
  const wanted = locate(platform, named, options);
  const along = [...new Set(options.along)].filter((other) => other !== map);
  if (along.some((other) => checkMap(other).location === undefined || !isWritable(other.format)))
    throw badArgument(
      "Each map that is saved `along` must have come from a file whose format can be written.",
    );
  const store = options.write
    ? callersStore(platform, options, [
        checkMap(map).location ?? wanted,
        wanted,
        ...along.map((other) => other.location!),
      ])
    : platform.disk;
  if (!store)
    throw badArgument(
      "There is no disk here. Give saveMap a `write` function, or get the bytes from encodeMap.",
    );

  const save = async (): Promise<void> => {
    const report = new Report();
    const transaction = new SaveTransaction(store, wanted, report);
    // Its own file is its own by any other name, and the paths in it stay as they are.
    const location = (await transaction.isSameFile(wanted, checkMap(map).location)) ? map.location! : wanted;
    const format = options.format ?? formatOfName(location, map);
    if (!format)
      throw badArgument(
        `The name ${quote(String(named))} tells no format that can be written. End it in .tmx, .tmj or .twmap, or give the format: ${writableFormats().join(", ")}.`,
      );
    checkOptions(format, options);
    const saving = new Saving(platform, options, report, transaction);
    for (const other of along) await saving.addAlong(other);
    await saving.add(map, location, format);
    await transaction.check();
    report.settle(options);
    for (const file of transaction.locations) {
      try {
        await options.checkWrite?.(file);
      } catch (error) {
        throw cannotWrite(file, error);
      }
    }
    await transaction.commit(!options.write);
  };
  if (options.write) return save();
  const saved = latestSave.then(save);
  latestSave = saved.catch(() => undefined);
  return saved;
}

/** `encodeMap`, on a given platform. */
export async function encodeMapOn(
  platform: SavePlatform,
  map: TileMap,
  options: EncodeOptions,
): Promise<Uint8Array> {
  checkKeys("encodeMap", options, [...OPTIONS, "location", "region"]);
  const location =
    options.location === undefined
      ? (checkMap(map).location ?? locate(platform, "", options))
      : locate(platform, options.location, options);
  const { format = "twmap", region } = options;
  checkOptions(format, options);
  if (region && checkRegion(region) && !MAP_FORMATS[format].holdsRegion)
    throw badArgument("Only a .twmap can hold a region of a map.");
  const report = new Report();
  const bytes = await new Saving(platform, options, report, undefined).add(checkMap(map), location, format);
  report.settle(options);
  return bytes;
}

/** The format that a file's name stands for. A map that goes back to its own file keeps its format. */
export function formatOfName(location: string, map: TileMap): MapFormat | undefined {
  const extension = extensionOf(location);
  const { format: own } = map;
  // Bytes from encodeMap are loaded at the place of the map that they came from.
  const isRestored =
    traitsOf(map).syntax === "binary" &&
    Object.values(MAP_FORMATS).some(
      (each) => each.syntax !== "binary" && extensionsOf(each).includes(extension),
    );
  if (location === map.location && !isRestored) return isWritable(own) ? own : undefined;
  const named = writableFormats().filter((format) => MAP_FORMATS[format].extensions.includes(extension));
  return named.find((format) => format === own) ?? named[0];
}

function checkOptions(format: MapFormat, options: SaveOptions): void {
  checkChoice("a format that can be written", format, writableFormats());
  if (options.encoding !== undefined) checkChoice("an encoding", options.encoding, ENCODINGS);
  if (options.embed && !MAP_FORMATS[format].embedsImages)
    throw badArgument("Only .twmap and TMX can embed images.");
}
