#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { TilewrightError } from "../core/errors.ts";
import { addCheckCommand } from "./check.ts";
import { addConvertCommand } from "./convert.ts";
import { addDiffCommand } from "./diff.ts";
import { addEditCommand } from "./edit.ts";
import { addInfoCommand } from "./info.ts";
import { addLayerCommand } from "./layer.ts";
import { addMergeCommand } from "./merge.ts";
import { addRenderCommand } from "./render.ts";
import { say } from "./terminal.ts";
import { addViewCommand } from "./view.ts";

const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };

const program = new Command("tilewright")
  .description("View, edit, draw, check, convert, compare and merge tile maps.")
  .version(version)
  .showHelpAfterError("Add --help to see how it is called.")
  .exitOverride();
addViewCommand(program);
addEditCommand(program);
addRenderCommand(program);
addInfoCommand(program);
addCheckCommand(program);
addConvertCommand(program);
addLayerCommand(program);
addDiffCommand(program);
addMergeCommand(program);

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof TilewrightError) {
    say(`error: ${error.message}`);
    process.exitCode = 1;
  } else {
    throw error;
  }
}
