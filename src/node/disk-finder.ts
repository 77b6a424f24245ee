import path from "node:path";
import type { FileFinder } from "../project/problems.ts";
import { findOnDisk, isInside } from "./find-file.ts";
import { isShare } from "./reader.ts";

/** Looks for files on the disk. Nothing outside `root`, or on a stranger's network share, is looked at. */
export function diskFinder(root: string | undefined): FileFinder {
  return async (location, from) => {
    if (isShare(location, [from])) return "unknown";
    if (root !== undefined && !isInside(path.resolve(root), location)) return "forbidden";
    const found = await findOnDisk(location).catch(() => undefined);
    return found === undefined ? "missing" : { found };
  };
}
