// While git merges, the disk has only our tilesets and images. Each version of a map counts its tiles by its own.

import { existsSync, readFileSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Platform } from "../io/platform.ts";
import { isInside } from "../node/find-file.ts";
import { nodePlatform } from "../node/platform.ts";
import { askGit, changedFiles, git, nameIn } from "./git.ts";

const SUBMODULE = "160000";

/**
 * A platform that reads the files of a commit. Nothing is fetched: the disk stands in for a file that Git LFS or a
 * submodule has not got at hand, and `unread` gains its location.
 */
export function platformAt(top: string, commit: string | undefined, unread: Set<string>): Platform {
  const changed = commit ? changedFiles(top, commit) : [];
  const blobs = new Map(
    changed.filter(({ mode }) => mode.startsWith("100")).map(({ name, before }) => [name, before]),
  );
  const submodules = changed.filter(({ mode }) => mode === SUBMODULE);

  const read = (location: string): Uint8Array | undefined => {
    const name = nameIn(top, existsSync(location) ? realpathSync.native(location) : location);
    const submodule = submodules.find((each) => name.startsWith(`${each.name}/`));
    if (!submodule && !blobs.has(name)) return undefined;
    const home = path.join(top, submodule?.name ?? "");
    const blob = submodule
      ? askGit(
          [
            "rev-parse",
            "--verify",
            "--quiet",
            `${submodule.before}:${name.slice(submodule.name.length + 1)}`,
          ],
          home,
        )
      : blobs.get(name);
    const bytes = blob ? followPointer(git(["cat-file", "blob", blob], home), home) : undefined;
    if (!bytes) unread.add(location);
    return bytes;
  };
  return {
    ...nodePlatform,
    createReader(setup) {
      const fromDisk = nodePlatform.createReader(setup);
      return async (location, options) => {
        const isAllowed =
          path.isAbsolute(location) &&
          (setup.root === undefined || isInside(path.resolve(setup.root), location));
        return (isAllowed && read(location)) || fromDisk(location, options);
      };
    },
  };
}

/** The bytes themselves, or if they are a pointer of Git LFS, what this clone has stored for that. */
function followPointer(bytes: Buffer, top: string): Buffer | undefined {
  const pointer = /^version https:\/\/git-lfs[^]*\noid sha256:(\w\w)(\w\w)(\w+)/.exec(
    String(bytes.subarray(0, 1024)),
  );
  if (!pointer) return bytes;
  const store = path.resolve(top, askGit(["rev-parse", "--git-common-dir"], top)!, "lfs/objects");
  const file = path.join(store, pointer[1]!, pointer[2]!, pointer.slice(1).join(""));
  return existsSync(file) ? readFileSync(file) : undefined;
}
