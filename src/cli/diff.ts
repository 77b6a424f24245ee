import type { Command } from "commander";
import { completeLayout } from "../core/map-layout.ts";
import { TileMap } from "../core/tile-map.ts";
import { diffMaps } from "../edit/compare/diff.ts";
import { sentence } from "../edit/compare/findings.ts";
import { renderDiffPng } from "../node/diff-picture.ts";
import { numberFlag } from "./map-argument.ts";
import { pngName, writePicture } from "./picture-file.ts";
import { printable, printJson, say } from "./terminal.ts";
import { isAbsent, openVersion, takeVersionFlags, type VersionFlags } from "./version-argument.ts";

interface DiffFlags extends VersionFlags {
  output?: string;
  scale: number;
  json?: boolean;
}

const HELP = `
The tilesets that the maps name need not exist. An LDtk project of several
levels needs --level. --json prints what diffMaps returns: each entry has a type
(added, removed or changed), a message, and whichever apply of layer, object,
tileset, tile, field, property and cells.`;

/** `tilewright diff`. */
export function addDiffCommand(program: Command): void {
  const command = program
    .command("diff")
    .description("say how one map differs from another, by layer, cell, object and property")
    .addHelpText("after", HELP)
    .argument("<a>", "the old map; /dev/null or an empty file if there was none")
    .argument("<b>", "the new map, likewise")
    .option("-o, --output <file>", "also draw both, with the differences marked, to this PNG file", pngName)
    .option(
      "--scale <n>",
      "pixels of that picture for each of the map",
      numberFlag("a number above 0", (scale) => scale > 0),
      1,
    )
    .option("--json", "print JSON");

  takeVersionFlags(command).action(async (a: string, b: string, flags: DiffFlags) => {
    const options = {
      decodeImages: flags.output !== undefined,
      onWarning: ({ message }: Error) => say(`warning: ${message}`),
    };
    const open = async (file: string): Promise<TileMap | undefined> =>
      (await isAbsent(file)) ? undefined : openVersion(file, flags, options);
    const [first, second] = [await open(a), await open(b)];
    const present = first ?? second;
    const blank = new TileMap(present ? completeLayout(present) : { tileWidth: 1, width: 1, height: 1 });
    const [before, after] = [first ?? blank, second ?? blank];
    const differences = diffMaps(before, after);
    if (!first !== !second) {
      const type = first ? "removed" : "added";
      differences.unshift({ type, message: sentence({}, type) });
    }
    if (flags.json) printJson(differences);
    else for (const { message } of differences) console.log(printable(message));
    if (flags.output !== undefined)
      await writePicture(flags.output, [before, after], () =>
        renderDiffPng(before, after, differences, flags.scale),
      );
    if (differences.length > 0) process.exitCode = 1;
  });
}
