// What a map may be saved over.

import { quote, TilewrightError } from "../../core/errors.ts";
import { imagesOf } from "../../core/map-images.ts";
import type { KnownFile } from "../../core/retained.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { externalsOf } from "./own-files.ts";
import type { Report } from "./report.ts";
import type { Output, SaveTransaction } from "./transaction.ts";

/** For each map: the files, other than its own, that it has been saved to. */
const targets = new WeakMap<TileMap, Set<string>>();
/** What was last saved to each of those by any map, since a game saves one map after another to the same slot. */
const lastCopies = new Map<string, KnownFile>();

/** Reports what saving a map to a file would destroy, and gives what the file must hold. */
export async function guardMapFile(
  map: TileMap,
  location: string,
  transaction: SaveTransaction,
  report: Report,
): Promise<Pick<Output, "expected" | "done">> {
  const { origin } = map;
  const file = await transaction.identify(location);
  if (!(await transaction.isSameFile(location, origin?.location ?? map.location)))
    return guardCopy(map, location, file, report);

  if (map.partial) report.wouldLose(location, "the layers and cells that were not loaded, or not exported");
  for (const { name } of map.paintedCopies.filter((layer) => layer.map === map))
    report.wouldLose(
      location,
      `what was painted, as in Tiled, on this file's copy of the linked layer ${quote(name)} (to keep it, run \`tilewright layer unlink\`, or paint it in the source too)`,
    );
  return {
    expected: origin ?? "anything",
    done(known) {
      map.origin = known;
      map.paintedCopies = [];
      lastCopies.delete(file);
    },
  };
}

/** A file that the caller names is replaced, as a copy replaces it, unless someone has changed it since our last save. */
function guardCopy(
  map: TileMap,
  location: string,
  file: string,
  report: Report,
): Pick<Output, "expected" | "done"> {
  const saved = targets.get(map) ?? new Set();
  const [named, found] = [location, file].map((each) => each.replace(/^.*[/\\]/s, "").normalize());
  if (named !== found && named!.toLowerCase() === found!.toLowerCase() && !saved.has(file))
    report.conflict(location, `${quote(found)} is there, which is the same file on Windows and macOS.`);
  const unknown: KnownFile = { location, digest: Promise.resolve("") };
  return {
    expected: saved.has(file) ? (lastCopies.get(file) ?? unknown) : "anything",
    done(known) {
      targets.set(map, saved.add(file));
      lastCopies.set(file, known);
    },
  };
}

/** Throws if a location is that of a tileset, template, image or link's source of the map. */
export async function checkNotAnInput(
  map: TileMap,
  location: string,
  unlink: boolean,
  transaction: SaveTransaction,
): Promise<void> {
  const links = map.allLayers().map((layer) => (layer.type === "tile" && !unlink ? layer.link : undefined));
  const inputs = [...externalsOf(map), ...imagesOf(map), ...links];
  const matches = await Promise.all(inputs.map((each) => transaction.isSameFile(location, each?.location)));
  if (matches.includes(true))
    throw new TilewrightError("forbidden", "The map needs this file. Save it under another name.", {
      file: location,
    });
}
