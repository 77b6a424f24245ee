// A file is known by what the disk resolves its path to, and not by how the path is spelt.

import { readdir, readlink, realpath, stat } from "node:fs/promises";
import path from "node:path";

/** The names in the latest folders that were listed. A world may read thousands of maps from one. */
const listings = new Map<string, { version: string; names: Set<string>; folded: Map<string, string> }>();
const MOST_LISTINGS = 32;

/**
 * Finds a file as Windows and macOS would, on which maps are often made: ignoring case and Unicode form. It gives the
 * path in the disk's own letter case, whether or not this disk ignores case. `folders` remembers those found so far.
 */
export async function findOnDisk(
  file: string,
  folders = new Map<string, Promise<string | undefined>>(),
): Promise<string | undefined> {
  const wanted = path.resolve(file);
  // How the way to the current folder was typed is no part of any map.
  if (wanted === path.dirname(wanted) || isInside(wanted, process.cwd())) return wanted;
  const parent = path.dirname(wanted);
  if (!folders.has(parent)) folders.set(parent, findOnDisk(parent, folders));
  const folder = await folders.get(parent);
  const name = folder && (await nameIn(folder, path.basename(wanted)));
  return name && path.join(folder, name);
}

/** The path without symbolic links, and in the disk's letter case, of a file or of the place where it would be made. */
export async function resolveOnDisk(file: string): Promise<string> {
  const found = await findOnDisk(file);
  if (found !== undefined) return realpath(found);
  const place = path.join(await resolveOnDisk(path.dirname(path.resolve(file))), path.basename(file));
  // A link to a file that is yet to be made.
  const target = await readlink(place).catch(() => undefined);
  return target === undefined ? place : resolveOnDisk(path.resolve(path.dirname(place), target));
}

/** Whether a path is a folder, or lies under it. Both must be absolute. */
export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== ".." && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

async function nameIn(folder: string, name: string): Promise<string | undefined> {
  const other = name === name.toUpperCase() ? name.toLowerCase() : name.toUpperCase();
  const [isThere, ignoresCase] = await Promise.all([
    exists(path.join(folder, name)),
    other !== name && exists(path.join(folder, other)),
  ]);
  if (isThere && !ignoresCase) return name;
  const listing = await list(folder).catch(() => undefined);
  if (isThere) return listing?.names.has(name) ? name : (listing?.folded.get(fold(name)) ?? name);
  const found = listing?.folded.get(fold(name));
  return found !== undefined && (await exists(path.join(folder, found))) ? found : undefined;
}

async function list(folder: string): Promise<{ names: Set<string>; folded: Map<string, string> }> {
  const { ino, ctimeMs, mtimeMs } = await stat(folder);
  const version = `${ino} ${ctimeMs} ${mtimeMs}`;
  const known = listings.get(folder);
  if (known?.version === version) return known;
  const names = await readdir(folder);
  const listing = {
    version,
    names: new Set(names),
    folded: new Map(names.map((name) => [fold(name), name])),
  };
  if (listings.size === MOST_LISTINGS) listings.clear();
  // A disk's clock may tick only every two seconds, so a folder that has just changed may change again unnoticed.
  if (Date.now() - mtimeMs > 2000) listings.set(folder, listing);
  return listing;
}

function fold(name: string): string {
  return name.normalize().toLowerCase();
}

function exists(file: string): Promise<boolean> {
  return stat(file).then(
    () => true,
    (error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT" || error.code === "ENOTDIR") return false;
      throw error;
    },
  );
}
