import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { TilewrightError } from "../core/errors.ts";
import { say } from "./terminal.ts";

const COMMANDS: Record<string, () => Promise<(program: Command) => void>> = {
  new: async () => (await import("./new.ts")).addNewCommand,
  view: async () => (await import("./view.ts")).addViewCommand,
  edit: async () => (await import("./edit.ts")).addEditCommand,
  render: async () => (await import("./render.ts")).addRenderCommand,
  info: async () => (await import("./info.ts")).addInfoCommand,
  check: async () => (await import("./check.ts")).addCheckCommand,
  convert: async () => (await import("./convert.ts")).addConvertCommand,
  types: async () => (await import("./types.ts")).addTypesCommand,
  layer: async () => (await import("./layer.ts")).addLayerCommand,
  diff: async () => (await import("./diff.ts")).addDiffCommand,
  merge: async () => (await import("./merge.ts")).addMergeCommand,
  "setup-git": async () => (await import("./setup-git.ts")).addSetupGitCommand,
  "git-merge": async () => (await import("./git-driver.ts")).addGitMergeCommand,
  "git-merge-tileset": async () => (await import("./git-tileset.ts")).addGitMergeTilesetCommand,
  "git-check": async () => (await import("./git-check.ts")).addGitCheckCommand,
  "git-text": async () => (await import("./git-driver.ts")).addGitTextCommand,
};

const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };

/** Runs the command that some arguments name. It prints what it has to say, and sets the process's exit code. */
export async function runCommand(args: readonly string[]): Promise<void> {
  const program = new Command("tilewright")
    .description("View, edit, draw, check, convert, compare and merge tile maps.")
    .version(version)
    .showHelpAfterError("Add --help to see how it is called.")
    .exitOverride();
  // Loading them all would take longer than most of them run.
  const named = Object.entries(COMMANDS).filter(([name]) => name === args[0]);
  for (const [, load] of named.length > 0 ? named : Object.entries(COMMANDS)) (await load())(program);

  try {
    await program.parseAsync(args, { from: "user" });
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
}
