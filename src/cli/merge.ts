import { type Command, Option } from "commander";
import type { TileMap } from "../core/tile-map.ts";
import type { MergeConflict } from "../edit/compare/findings.ts";
import { mergeMaps } from "../edit/compare/merge.ts";
import type { Side } from "../edit/compare/versions.ts";
import { writeAtomically } from "../node/atomic-write.ts";
import { nodeSavePlatform } from "../node/save-platform.ts";
import { openCopies, type OpenVersions } from "./git-versions.ts";
import { formatFor, takeWriteFlags, type WriteFlags, writeMap } from "./output.ts";
import { printable, printJson, say } from "./terminal.ts";
import { openVersion, takeVersionFlags, type VersionFlags } from "./version-argument.ts";

interface MergeFlags extends VersionFlags, WriteFlags {
  output?: string;
  prefer: "ours" | "theirs";
  json?: boolean;
}

const HELP = `
If each side made the map by itself, give /dev/null or an empty file as the
base. The tilesets that the maps name need not exist. An LDtk project of several
levels needs --level.`;

/** `tilewright merge`. */
export function addMergeCommand(program: Command): void {
  const command = program
    .command("merge")
    .description("merge two versions of a map, cell by cell and object by object")
    .addHelpText("after", HELP)
    .argument("<base>", "the map that both were made from")
    .argument("<ours>", "our version")
    .argument("<theirs>", "their version")
    .option("-o, --output <file>", "where the result goes (default: over ours)")
    .addOption(
      new Option("--prefer <side>", "whose value the result has where they conflict")
        .choices(["ours", "theirs"])
        .default("ours"),
    )
    .option("--json", "print the conflicts as JSON");

  takeVersionFlags(takeWriteFlags(command)).action(
    async (base: string, ours: string, theirs: string, flags: MergeFlags) => {
      const { output = ours, prefer } = flags;
      const maps = await openVersions({ base, ours, theirs }, flags);
      const { map, conflicts } = mergeMaps(maps.base, maps.ours, maps.theirs, { prefer });
      if (flags.path !== undefined && output === ours)
        await writeMerged(command, map, ours, { ...flags, path: flags.path });
      else await writeMap(map, output, { ...flags, format: formatFor(command, map, output, flags) });
      if (reportConflicts([...maps.doubts, ...conflicts], flags.path ?? output, prefer, flags.json))
        process.exitCode = 1;
    },
  );
}

/** Loads the three maps of a merge. */
export function openVersions(files: Record<Side, string>, flags: VersionFlags): Promise<OpenVersions> {
  const location = flags.path === undefined ? undefined : nodeSavePlatform.absolute(flags.path);
  // Only what the three files hold is merged, so a file that they name and that is missing does not matter.
  const options = { decodeImages: false, links: false, onWarning: () => undefined };
  return openCopies(files, location, (file, path, platform) =>
    openVersion(file, { ...flags, path }, options, platform),
  );
}

/** Writes a merged map over a temporary copy, as if it lay at its real place, which is where git then puts it. */
export async function writeMerged(
  command: Command,
  map: TileMap,
  file: string,
  flags: WriteFlags & { path: string },
): Promise<void> {
  const place = nodeSavePlatform.absolute(flags.path);
  const write = (location: string, bytes: Uint8Array): Promise<void> =>
    writeAtomically(location === place ? file : location, bytes);
  await writeMap(map, place, { ...flags, format: formatFor(command, map, place, flags) }, { write });
}

/** Lists the conflicts of a merge, and returns whether there are any. */
export function reportConflicts(
  conflicts: readonly MergeConflict[],
  file: string,
  prefer: Side,
  json = false,
): boolean {
  if (json) printJson(conflicts);
  else for (const { message } of conflicts) console.log(printable(`conflict: ${message}`));
  const { length } = conflicts;
  if (length > 0)
    say(
      `${length} conflict${length === 1 ? "" : "s"} in ${file}. The file opens. Where both changed one value, it has ${prefer}.`,
    );
  return length > 0;
}
