import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { TilewrightError } from "../core/errors.ts";
import { askGit } from "./git.ts";

/** The setting that holds the command of the hooks, so that they never need rewriting. */
export const CHECK_SETTING = "tilewright.checkMerge";

const RUN = `sh -c "$(git config ${CHECK_SETTING})"`;
const HOOKS = { "pre-merge-commit": RUN, "post-rewrite": `[ "$1" != rebase ] || ${RUN}` };

/** Adds the hooks that a clone lacks. Gives the line to add to each that is the user's own, or another tool's affair. */
export async function addHooks(top: string): Promise<[hook: string, line: string][]> {
  const folder = path.resolve(top, askGit(["rev-parse", "--git-path", "hooks"], top)!);
  const isManaged = askGit(["config", "core.hooksPath"], top) !== undefined;
  const left: [string, string][] = [];
  for (const [hook, line] of Object.entries(HOOKS)) {
    const file = path.join(folder, hook);
    try {
      if (isManaged || existsSync(file)) {
        if (!(await readFile(file, "utf8").catch(() => "")).includes(CHECK_SETTING)) left.push([hook, line]);
        continue;
      }
      await mkdir(folder, { recursive: true });
      await writeFile(file, `#!/bin/sh\n# Added by tilewright setup-git.\n${line}\n`, {
        mode: 0o755,
        flag: "wx",
      });
    } catch (error) {
      throw new TilewrightError("unavailable", `Can't write the hook: ${(error as Error).message}.`, {
        file,
      });
    }
  }
  return left;
}
