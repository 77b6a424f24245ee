import { type Command, Option } from "commander";
import type { TileMap } from "../core/tile-map.ts";
import { mergeMaps } from "../edit/compare/merge.ts";
import { nodeSavePlatform } from "../node/save-platform.ts";
import { formatFor, takeWriteFlags, type WriteFlags, writeMap } from "./output.ts";
import { printable, say } from "./terminal.ts";
import { openVersion, readVersion, takeVersionFlags, type VersionFlags } from "./version-argument.ts";

interface MergeFlags extends VersionFlags, WriteFlags {
  output?: string;
  prefer: "ours" | "theirs";
  json?: boolean;
}

/** `tilewright merge`. */
export function addMergeCommand(program: Command): void {
  const command = program
    .command("merge")
    .description(
      "merge two versions of a map, cell by cell and object by object; usable as git's merge driver",
    )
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
    async (baseFile: string, oursFile: string, theirsFile: string, flags: MergeFlags) => {
      // Only what the three files hold is merged, so a file that they name and that is missing does not matter.
      const open = (file: string): Promise<TileMap> =>
        openVersion(file, flags, { decodeImages: false, links: false, onWarning: () => undefined });
      // Where both sides added the file, git gives an empty base.
      const base =
        (await readVersion(baseFile)).length > 0 ? await open(baseFile) : emptied(await open(oursFile));
      const { map, conflicts } = mergeMaps(base, await open(oursFile), await open(theirsFile), {
        prefer: flags.prefer,
      });

      const { output = oursFile } = flags;
      // The result is written as if it lay at its real place, which is where git then puts it.
      const place =
        flags.path !== undefined && output === oursFile ? nodeSavePlatform.absolute(flags.path) : output;
      const write = (location: string, bytes: Uint8Array): Promise<void> =>
        nodeSavePlatform.write!(location === place ? output : location, bytes);
      await writeMap(map, place, { ...flags, format: formatFor(command, map, place, flags) }, { write });

      if (flags.json) console.log(JSON.stringify(conflicts, undefined, 2));
      else for (const { message } of conflicts) console.log(printable(`conflict: ${message}`));
      if (conflicts.length === 0) return;
      say(
        `${conflicts.length} conflict${conflicts.length === 1 ? "" : "s"} in ${flags.path ?? output}. The map opens, and has ${flags.prefer} in those places.`,
      );
      process.exitCode = 1;
    },
  );
}

function emptied(map: TileMap): TileMap {
  for (const layer of map.allLayers()) {
    if (layer.type === "tile") layer.fill(0);
    if (layer.type === "object") for (const object of layer.objects) layer.removeObject(object);
  }
  return map;
}
