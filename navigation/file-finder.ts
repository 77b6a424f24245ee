/** What else is known when a file is looked for. */
export interface FindHints {
  /** The path of the map that is being opened. Its own folder can't lie anywhere else. */
  from?: string | undefined;
  /** Other locations that are wanted. A file that may as well be one of those is not taken for this one. */
  rivals?: Iterable<string> | undefined;
}

/** Gives the path of the file that is the wanted one, if there is one. */
export type FileFinder = (wanted: string, hints?: FindHints) => string | undefined;

/**
 * Finds files among some that were dropped or picked, whose paths start at what the user chose. What lay above that is
 * lost, so `t.png` and `art/t.png` may both be `../art/t.png`, but `old/t.png` never is. A wrong case is forgiven.
 *
 * @example fileFinder(["map.tmx", "t.png"])("../art/t.png"); // "t.png"
 */
export function fileFinder(paths: Iterable<string>): FileFinder {
  const spellings = new Map<string, string[]>();
  const tops = new Set<string>();
  for (const path of paths) {
    spellings.set(fold(path), [...(spellings.get(fold(path)) ?? []), path]);
    tops.add(topFolderOf(path));
  }
  const spelt = (path: string): string | undefined => {
    const all = spellings.get(fold(path)) ?? [];
    return all.length === 1 ? all[0] : all.find((each) => each === path);
  };
  const find = (wanted: string, from = ""): string | undefined => {
    const whole = spelt(wanted);
    const top = topFolderOf(wanted);
    // A folder comes with all that it holds.
    if (whole !== undefined || (top && tops.has(top))) return whole;
    const own = spellings.has(fold(from)) && topFolderOf(from);
    return wanted
      .split("/")
      .map((_, index, parts) => spelt(parts.slice(index).join("/")))
      .find((path) => path !== undefined && !(own && topFolderOf(path) === own));
  };
  return (wanted, { from, rivals = [] } = {}) => {
    const path = find(wanted, from);
    if (path === undefined || fold(path) === fold(wanted)) return path;
    const isContested = [...rivals].some(
      (rival) => fold(rival) !== fold(wanted) && find(rival, from) === path,
    );
    return isContested ? undefined : path;
  };
}

/** Empty for a file that has no folder. */
function topFolderOf(path: string): string {
  return fold(path.slice(0, path.indexOf("/") + 1));
}

function fold(path: string): string {
  return path.normalize().toLowerCase();
}
