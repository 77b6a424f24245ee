import { spawnSync } from "node:child_process";
import { TilewrightError } from "../core/errors.ts";
import { DEFAULT_LIMITS } from "../core/limits.ts";

/** Runs git, and gives what it printed. Throws if it fails. */
export function git(args: readonly string[], cwd?: string): Buffer {
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    cwd,
    maxBuffer: DEFAULT_LIMITS.fileBytes,
  });
  if (status === 0) return stdout;
  const cause =
    error?.message ??
    String(stderr)
      .trim()
      .replace(/^(?:fatal|error): /, "");
  throw new TilewrightError("unavailable", `Can't run git ${args[0]}: ${cause.replace(/\.?$/, ".")}`);
}

/** What git prints, without the last line break. Undefined if it fails. */
export function askGit(args: readonly string[], cwd?: string): string | undefined {
  try {
    return String(git(args, cwd)).replace(/\n$/, "");
  } catch (error) {
    if (error instanceof TilewrightError) return undefined;
    throw error;
  }
}

/** What `git-merge` exits with when it has written a map with conflicts. Node itself exits with 1 when it can't start. */
export const CONFLICTS_STATUS = 30;
