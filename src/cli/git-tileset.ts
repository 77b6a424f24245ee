// What git runs for a tileset's own file.

import { spawnSync } from "node:child_process";
import path from "node:path";
import type { Command } from "commander";
import { TilewrightError } from "../core/errors.ts";
import type { FileStyle } from "../core/retained.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { Tileset } from "../core/tileset.ts";
import { mergeTileset } from "../edit/compare/merge-tileset.ts";
import { Referee } from "../edit/compare/referee.ts";
import { cutOf } from "../edit/compare/sheets.ts";
import { sameTileset } from "../edit/compare/tileset-values.ts";
import { mapVersions, type Side, SIDES } from "../edit/compare/versions.ts";
import { kindOfBytes } from "../formats/kind/by-bytes.ts";
import { writeTiledTileset } from "../formats/tiled/write/index.ts";
import { loadMapOn } from "../io/load.ts";
import type { Platform } from "../io/platform.ts";
import { pathFrom } from "../core/path-from.ts";
import { DEFAULT_LIMITS } from "../core/limits.ts";
import { writeAtomically } from "../node/atomic-write.ts";
import { nodePlatform } from "../node/platform.ts";
import { openCopies } from "./git-versions.ts";
import { CONFLICTS_STATUS } from "./git.ts";
import { reportConflicts } from "./merge.ts";
import { readVersion } from "./version-argument.ts";

/** `tilewright git-merge-tileset`. */
export function addGitMergeTilesetCommand(program: Command): void {
  program
    .command("git-merge-tileset", { hidden: true })
    .arguments("<base> <ours> <theirs>")
    .requiredOption("--path <file>")
    .action(async (base: string, ours: string, theirs: string, flags: { path: string }) => {
      const { bytes, isClean } = await mergeCopies({ base, ours, theirs }, flags.path);
      await writeAtomically(ours, bytes);
      if (!isClean) process.exitCode = CONFLICTS_STATUS;
    });
}

interface MergedTileset {
  bytes: Uint8Array;
  isClean: boolean;
}

/** A merge of lines keeps a file just as it was written, so it stands unless ids or paths have changed their meaning. */
async function mergeCopies(files: Record<Side, string>, name: string): Promise<MergedTileset> {
  const text = mergeLines(files);
  for (const side of SIDES) if (kindOfBytes(await readVersion(files[side])) !== "tileset") return text;
  const location = nodePlatform.absolute(name);
  const folders = new Set<string>();
  const maps = await openCopies(files, location, async (file, place, platform) => {
    folders.add(path.dirname(place!));
    return openTileset(await readVersion(file), place!, platform);
  });
  const all = mapVersions<TileMap, Tileset>(maps, (map) => map.tilesets[0]!.tileset);
  const cuts = new Set(SIDES.map((side) => cutOf(all[side]!)));
  if (cuts.size === 1 && folders.size === 1 && maps.doubts.length === 0) return text;
  // With one side damaged, there is no telling where its data belongs.
  if (SIDES.some((side) => all[side]!.ownFile?.state === "missing"))
    throw new TilewrightError("invalid", "A version of this tileset is damaged.", { file: location });

  const { style } = all.ours!.ownFile!;
  const referee = new Referee("ours");
  const merged = mergeTileset(mapVersions(all, detach), referee);
  const isClean = !reportConflicts([...maps.doubts, ...referee.conflicts], name, "ours");
  const bytes = write(merged, location, style!);
  if (!text.isClean) return { bytes, isClean };
  const reread = async (each: Uint8Array): Promise<Tileset> =>
    (await openTileset(each, location, nodePlatform)).tilesets[0]!.tileset;
  const [first, second] = [await reread(text.bytes), await reread(bytes)];
  return {
    bytes: first.ownFile?.state !== "missing" && sameTileset(first, second) ? text.bytes : bytes,
    isClean,
  };
}

function mergeLines({ base, ours, theirs }: Record<Side, string>): MergedTileset {
  const labels = ["ours", "base", "theirs"].flatMap((label) => ["-L", label]);
  const { status, stdout } = spawnSync("git", ["merge-file", "-p", ...labels, "--", ours, base, theirs], {
    maxBuffer: DEFAULT_LIMITS.fileBytes,
  });
  // The status is the number of conflicts, up to 127.
  if (status === null || status > 127)
    throw new TilewrightError("unsupported", "Git can't merge this file as text.");
  return { bytes: stdout, isClean: status === 0 };
}

/** Loads a map that has nothing but a tileset, whose file at `location` is taken to hold `bytes`. */
export async function openTileset(bytes: Uint8Array, location: string, platform: Platform): Promise<TileMap> {
  const tilesets = [{ firstgid: 1, source: `./${path.basename(location)}` }];
  const withCopy: Platform = {
    ...platform,
    createReader(setup) {
      const read = platform.createReader(setup);
      return async (file, options) => (file === location ? bytes : read(file, options));
    },
  };
  return loadMapOn(
    withCopy,
    { type: "map", infinite: true, tilewidth: 1, tileheight: 1, tilesets },
    { location, lenient: true, decodeImages: false, onWarning: () => undefined },
  );
}

/** A tileset that is known to have a file of its own would be left for that file's merge, which this is. */
function detach(tileset: Tileset): Tileset {
  return Object.assign(tileset, { location: undefined, ownFile: undefined });
}

function write(tileset: Tileset, file: string, style: FileStyle): Uint8Array {
  const refer = (location: string, written?: string): string => pathFrom(file, location, written, true);
  const text = writeTiledTileset(tileset, style, {
    encoding: undefined,
    unlink: false,
    linkHash: () => undefined,
    refer,
    locate: () => undefined,
    image: ({ embedded, location, source }) => embedded ?? (location ? refer(location, source) : source),
    hasFile: () => true,
    lose(what) {
      throw new TilewrightError("unsupported", `The merged tileset can't hold ${what}.`, { file });
    },
    warn() {},
  });
  return new TextEncoder().encode(text);
}
