import type { Command } from "commander";
import { TilewrightError } from "../core/errors.ts";
import { writeTypes } from "../node/write-types.ts";
import { say } from "./terminal.ts";

interface TypesFlags {
  output: string;
  defaults?: boolean;
  check?: boolean;
  root?: string;
}

const HELP = `
It replaces only a file that it wrote, and only if the text differs. A .d.ts
file gets no "enums". Each project needs a file of its own, and two that are
compiled together must not give one class different members.

Properties get these types:
  colour, file             string
  enum                     one of its names, or an index into enums.Name
  flags enum               string or number, which flagNames turns into names
  class in a class         a record of its members
  Tiled list               PropertyValue[]
  Tiled object reference   the object's id, or 0
  LDtk point               { cx, cy, x, y }
  LDtk tile                { tileset, x, y, width, height }
  LDtk entity reference    { entityIid, layerIid, levelIid, worldIid, object }

A named IntGrid value becomes a class of tile. In an LDtk array, a null is "".
If a level holds a value that its enum has lost, the field's type has it too.`;

/** `tilewright types`. */
export function addTypesCommand(program: Command): void {
  program
    .command("types")
    .description("write TypeScript types for the classes and enums of a Tiled or LDtk project")
    .addHelpText("after", HELP)
    .argument("<project>", "a .tiled-project or an LDtk project")
    .requiredOption("-o, --output <file>", "the .ts file to write")
    .option("--defaults", "promise that maps are loaded with the Tiled project, so no member is optional")
    .option("--check", "write nothing, and fail if the file is out of date")
    .option("--root <dir>", "read nothing outside this folder")
    .action(async (project: string, { output, defaults, check, root }: TypesFlags) => {
      const onWarning = ({ message }: TilewrightError): void => say(`warning: ${message}`);
      const wasStale = await writeTypes(project, output, { defaults, root, onWarning, dryRun: check });
      if (check && wasStale)
        throw new TilewrightError("invalid", "The types are out of date. Run this again without --check.", {
          file: output,
        });
    });
}
