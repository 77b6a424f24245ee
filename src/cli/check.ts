import { stat } from "node:fs/promises";
import type { Command } from "commander";
import { TilewrightError } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import { parseDocument } from "../formats/document.ts";
import { kindOfDocument } from "../formats/kind/by-keys.ts";
import { loadMapOn } from "../io/load.ts";
import { loadWorldOn } from "../io/load-world.ts";
import { Loading } from "../io/loading.ts";
import { inspectFile } from "../io/world-file.ts";
import { diskFinder } from "../node/disk-finder.ts";
import { nodePlatform } from "../node/platform.ts";
import { listFolder } from "../node/serve/listing.ts";
import { findProblems } from "../project/problems.ts";
import { loadOptionsOf, type MapFlags, takeReadFlags } from "./map-argument.ts";
import { printable, printJson, say, showProgress } from "./terminal.ts";

const HELP = `
It finds:
- missing tilesets, templates, images, file properties and maps of a world, and
  paths whose letter case differs from the disk's
- tile ids and animation frames outside every tileset, and overlapping gids
- images whose size is not the one that was saved
- unreadable collision properties and elevations, and shapes with no area
- references to objects that don't exist, and ids that are used twice
- links whose source is missing, whose copy was edited, or that form a cycle
- whatever else loading warns of; a map that can't load gives one problem

A folder is searched at every depth, except hidden folders, node_modules and
symbolic links. A .json or .xml file counts if it holds a map, even a damaged
one. --json prints a list of code, file, line, path and reason.`;

/** `tilewright check`. */
export function addCheckCommand(program: Command): void {
  const command = program
    .command("check")
    .description("list everything that is wrong with some maps or worlds")
    .addHelpText("after", HELP)
    .argument("<maps...>", "maps, worlds, LDtk projects, or folders that hold some")
    .option("--json", "print JSON");

  takeReadFlags(command).action(async (names: string[], flags: MapFlags & { json?: boolean }) => {
    const locations = (await Promise.all(names.map(mapsAt))).flat();
    // Maps share tilesets, whose faults are listed once.
    const found = new Map<string, TilewrightError>();
    for (const [index, location] of locations.entries()) {
      showProgress(`Checking ${index + 1} of ${locations.length}`);
      await checkFile(location, flags, (problem) => found.set(problem.message, problem));
    }
    showProgress(undefined);
    const problems = [...found.values()];
    if (flags.json) {
      printJson(problems.map(({ code, file, line, path, reason }) => ({ code, file, line, path, reason })));
    } else {
      for (const { message } of problems) console.log(printable(message));
      say(
        `${problems.length || "No"} problem${problems.length === 1 ? "" : "s"} in ${locations.length} file${locations.length === 1 ? "" : "s"}.`,
      );
    }
    if (problems.length > 0) process.exitCode = 1;
  });
}

/** The file of a name, or the maps and worlds in the folder of that name and in those under it. */
async function mapsAt(name: string): Promise<string[]> {
  const location = nodePlatform.absolute(name);
  if (!(await stat(location).catch(() => undefined))?.isDirectory()) return [location];
  const doubtful: string[] = [];
  const { map } = await listFolder(location, Infinity, (each) => doubtful.push(each));
  for (const each of doubtful) if (!(await isForeign(`${location}/${each}`))) map.push(each);
  if (map.length === 0)
    throw new TilewrightError("not-found", "This folder holds no map, world or LDtk project.", {
      file: location,
    });
  return map.toSorted().map((each) => nodePlatform.absolute(`${location}/${each}`));
}

/** Whether a file is whole, and is some other program's. */
async function isForeign(location: string): Promise<boolean> {
  try {
    const loading = new Loading(nodePlatform, location, { onWarning: () => undefined });
    const { bytes } = await loading.files.named(location, "map");
    return kindOfDocument((await parseDocument(bytes, location, loading.context)).value) === undefined;
  } catch (error) {
    if (!(error instanceof TilewrightError)) throw error;
    return error.code === "unknown-format";
  }
}

async function checkFile(
  location: string,
  flags: MapFlags,
  report: (problem: TilewrightError) => void,
): Promise<void> {
  const attempt = (work: () => Promise<void>): Promise<void> =>
    work().catch((error: unknown) => {
      if (!(error instanceof TilewrightError)) throw error;
      report(error);
    });
  const checkMap = (load: () => Promise<TileMap>): Promise<void> =>
    attempt(async () => {
      for (const { error } of await findProblems(await load(), diskFinder(flags.root))) report(error);
    });
  const options = {
    ...loadOptionsOf(flags),
    lenient: true,
    decodeImages: false,
    // Loading gives one warning for all such tiles; they are listed layer by layer instead.
    onWarning(warning: TilewrightError): void {
      if (warning.code !== "unknown-tile") report(warning);
    },
  };

  await attempt(async () => {
    const { kind, worlds } = await inspectFile(nodePlatform, location, options);
    if (kind === "map" || (kind === "ldtk" && flags.level !== undefined))
      return checkMap(() => loadMapOn(nodePlatform, location, options));
    for (const name of worlds.length > 0 ? worlds : [undefined]) {
      const world = await loadWorldOn(nodePlatform, location, { ...options, world: name, apart: true });
      for (const entry of flags.level === undefined ? world.entries : [flags.level]) {
        await checkMap(async () => {
          const map = await world.load(entry);
          world.unload(entry);
          return map;
        });
      }
    }
  });
}
