import type { Command } from "commander";
import { diffMaps } from "../edit/compare/diff.ts";
import { renderDiffPng } from "../node/diff-picture.ts";
import { numberFlag } from "./map-argument.ts";
import { pngName, writePicture } from "./picture-file.ts";
import { printable, say } from "./terminal.ts";
import { openVersion, takeVersionFlags, type VersionFlags } from "./version-argument.ts";

interface DiffFlags extends VersionFlags {
  output?: string;
  scale: number;
  json?: boolean;
}

/** `tilewright diff`. */
export function addDiffCommand(program: Command): void {
  const command = program
    .command("diff")
    .description("say how one map differs from another, by layer, cell, object and property")
    .argument("<a>", "the old map")
    .argument("<b>", "the new map")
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
    const [before, after] = [await openVersion(a, flags, options), await openVersion(b, flags, options)];
    const differences = diffMaps(before, after);
    if (flags.json) console.log(JSON.stringify(differences, undefined, 2));
    else for (const { message } of differences) console.log(printable(message));
    if (flags.output !== undefined)
      await writePicture(flags.output, [before, after], () =>
        renderDiffPng(before, after, differences, flags.scale),
      );
    if (differences.length > 0) process.exitCode = 1;
  });
}
