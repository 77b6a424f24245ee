import type { Command } from "commander";
import { quote, TilewrightError } from "../core/errors.ts";
import { convertWorld } from "./convert-world.ts";
import { inspectArgument, openMap, takeReadFlags, type WorldFlags } from "./map-argument.ts";
import { formatFor, takeWriteFlags, type WriteFlags, writeMap } from "./output.ts";

const HELP = `
A world's maps are written as TMX unless --format says otherwise, and replace
other files only with --force. A Tiled world has no depths, so LDtk levels that
lie over one another all show and collide in it.

--unlink copies each link's source. To keep edits that were made to a layer's
copy, use "tilewright layer unlink".`;

/** `tilewright convert`. */
export function addConvertCommand(program: Command): void {
  const command = program
    .command("convert")
    .description("write a map in another format, or a whole world as a Tiled world")
    .addHelpText("after", HELP)
    .argument("<in>", "a map, a Tiled world or an LDtk project")
    .argument("<out>", "a .tmx, .tmj, .twmap or .json file; or a .world, beside which its maps go")
    .option("--embed", "make one file that needs no other: images go in it, and links become copies")
    .option("--world <name>", "for a .world: which world of an LDtk project")
    .option("--unlink", "write linked layers as plain copies");

  takeReadFlags(takeWriteFlags(command)).action(
    async (input: string, output: string, flags: WriteFlags & WorldFlags) => {
      const { kind, worlds, levels } = await inspectArgument(input, flags);
      if (/\.world$/i.test(output)) {
        if (kind === "map" || flags.level !== undefined)
          command.error("error: a .world is made from a whole world or LDtk project, not from one map.");
        return convertWorld(input, output, flags, worlds);
      }
      if (flags.level === undefined && (kind === "world" || levels.length > 1)) {
        const names = levels.length > 0 ? ` It has: ${levels.slice(0, 20).map(quote).join(", ")}.` : "";
        throw new TilewrightError(
          "lossy",
          `${quote(output)} can hold only one of its maps. Pick one with --level, or convert to a .world.${names}`,
          { file: input },
        );
      }
      const map = await openMap(input, flags, { decodeImages: false });
      await writeMap(map, output, { ...flags, format: formatFor(command, map, output, flags) });
    },
  );
}
