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

/** `tilewright types`. */
export function addTypesCommand(program: Command): void {
  program
    .command("types")
    .description("write TypeScript types for the classes and enums of a Tiled or LDtk project")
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
