// While git merges, the disk has only our tilesets and images. Each version of a map counts its tiles by its own.

import path from "node:path";
import type { Side } from "../edit/compare/versions.ts";
import type { Platform } from "../io/platform.ts";
import { nodePlatform } from "../node/platform.ts";
import { isInside } from "../node/find-file.ts";
import { askGit, git } from "./git.ts";

/** For each copy of the map at `location`: a platform that reads the files of the commit that it came from, if any. */
export function platformsOfVersions(
  files: Record<Side, string>,
  location: string,
): Partial<Record<Side, Platform>> {
  const top = askGit(["rev-parse", "--show-toplevel"]);
  if (!top || !isInside(top, location)) return {};
  const name = nameIn(top, location);
  const ask = (...args: string[]): string | undefined => askGit(["--literal-pathspecs", ...args], top);
  const commitOf = (side: Side, likely: (string | undefined)[]): string | undefined => {
    const blob = ask("hash-object", "--no-filters", "--", path.resolve(files[side]));
    const holdsIt = (commit: string | undefined): boolean =>
      Boolean(blob && commit) && ask("rev-parse", "--verify", "--quiet", `${commit}:${name}`) === blob;
    const history = (): string[] =>
      ask(
        "log",
        "--all",
        "--reflog",
        "--full-history",
        "-m",
        "-s",
        "--format=%H",
        `--find-object=${blob}`,
        "--",
        name,
      )?.split("\n") ?? [];
    return likely.find(holdsIt) ?? history().findLast(holdsIt);
  };
  // `git merge` names the commits that it merges in the environment. A rebase or a cherry-pick does not.
  const heads = Object.keys(process.env).flatMap((key) => /^GITHEAD_([\da-f]+)$/.exec(key)?.[1] ?? []);
  const theirs = commitOf("theirs", heads);
  const fork = theirs && (heads.length > 0 ? ask("merge-base", "HEAD", theirs) : `${theirs}^`);
  const commits = { base: commitOf("base", [fork]), ours: commitOf("ours", ["HEAD"]), theirs };
  return Object.fromEntries(
    Object.entries(commits).flatMap(([side, commit]) => (commit ? [[side, platformAt(top, commit)]] : [])),
  );
}

function platformAt(top: string, commit: string): Platform {
  const changes =
    askGit(["diff-index", "--raw", "-z", "--no-abbrev", "--no-renames", commit, "--"], top) ?? "";
  // The ordinary files of the commit that may differ from the disk's.
  const blobs = new Map(
    Array.from(changes.matchAll(/:(\d+) \d+ ([\da-f]+) [^\0]*\0([^\0]*)\0/g))
      .filter(([, mode]) => mode!.startsWith("100"))
      .map(([, , blob, name]) => [name, blob]),
  );
  return {
    ...nodePlatform,
    createReader(setup) {
      const fromDisk = nodePlatform.createReader(setup);
      return async (location, options) => {
        const isAllowed =
          path.isAbsolute(location) &&
          (setup.root === undefined || isInside(path.resolve(setup.root), location));
        const blob = isAllowed && blobs.get(nameIn(top, location));
        const bytes = blob ? git(["cat-file", "blob", blob], top) : undefined;
        // To follow a pointer of Git LFS could be to fetch.
        return bytes && !String(bytes.subarray(0, 32)).startsWith("version https://git-lfs")
          ? bytes
          : fromDisk(location, options);
      };
    },
  };
}

function nameIn(top: string, location: string): string {
  return path.relative(top, location).replaceAll(path.sep, "/");
}
