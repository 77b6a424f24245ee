import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { TilewrightError } from "../core/errors.ts";
import { DEFAULT_LIMITS } from "../core/limits.ts";

/** Runs git, and gives what it printed. Throws if it fails. */
export function git(args: readonly string[], cwd?: string, input?: string): Buffer {
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    cwd,
    input,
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
export function askGit(args: readonly string[], cwd?: string, input?: string): string | undefined {
  try {
    return String(git(args, cwd, input)).replace(/\n$/, "");
  } catch (error) {
    if (error instanceof TilewrightError) return undefined;
    throw error;
  }
}

/** The text of one of git's own files, or "" if there is none. */
export function readState(top: string, name: string): string {
  const file = path.resolve(top, askGit(["rev-parse", "--git-path", name], top)!);
  return existsSync(file) ? readFileSync(file, "utf8").trim() : "";
}

/** A file that differs between two states of a repository. */
export interface ChangedFile {
  readonly name: string;
  /** Its mode in the first. */
  readonly mode: string;
  /** Its object in each. Undefined where it is absent, and for the working tree. */
  readonly before: string | undefined;
  readonly after: string | undefined;
}

/** The files that differ between a commit and another, or that may differ between it and the working tree. */
export function changedFiles(top: string, from: string, to?: string): ChangedFile[] {
  const command = to ? ["diff-tree", "-r", from, to] : ["diff-index", from];
  const raw = String(git([...command, "--raw", "-z", "--no-abbrev", "--no-renames", "--"], top));
  return Array.from(raw.matchAll(/:(\d+) \d+ (\w+) (\w+) [^\0]*\0([^\0]*)\0/g), ([, mode, ...rest]) => {
    const [before, after] = rest.map((object) => (/^0+$/.test(object) ? undefined : object));
    return { name: rest[2]!, mode: mode!, before, after };
  });
}

/** A file's path from the top of a repository, as git writes it. */
export function nameIn(top: string, location: string): string {
  return path.relative(top, location).replaceAll(path.sep, "/");
}

/** The name of the driver that merges a tileset's own file. */
export const TILESET_DRIVER = "tilewright-tileset";

/** What a command that git runs exits with when it has found conflicts. Node itself exits with 1 when it can't start. */
export const CONFLICTS_STATUS = 30;
