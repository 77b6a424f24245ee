import { isBuiltIn, isUrl, resolveReference } from "./location.ts";

/**
 * The path from the file at `base` to a location. It is `written` if that still leads there; a path from the site's
 * root counts only with `keepRooted`, since Tiled would take it from the root of the disk.
 */
export function pathFrom(
  base: string,
  location: string,
  written: string | undefined,
  keepRooted: boolean,
): string {
  if (isBuiltIn(location)) return location;
  if (
    written !== undefined &&
    (keepRooted || !/^[/\\](?![/\\])/.test(written)) &&
    resolveReference(written, base).includes(location)
  )
    return written;
  const [from, to] = [split(base), split(location)];
  if (!from || !to || from.root !== to.root) return location;
  const folders = from.names.slice(0, -1);
  let shared = 0;
  while (shared < Math.min(folders.length, to.names.length - 1) && folders[shared] === to.names[shared])
    shared++;
  // From above the place that paths start at, there is no telling the way back down.
  if (folders.includes("..", shared)) return location;
  const path = "../".repeat(folders.length - shared) + to.names.slice(shared).join("/");
  return isUrl(path) || /^[a-z]:/i.test(path) ? `./${path}` : path || ".";
}

function split(location: string): { root: string; names: string[] } | undefined {
  if (!isUrl(location)) {
    const [, root = "", rest = ""] = /^(\/\/[^/]+\/[^/]+\/|(?:[a-z]:)?\/*)(.*)$/is.exec(
      location.replaceAll("\\", "/"),
    )!;
    return {
      root,
      names: rest
        .split("/")
        .filter((name, index, all) => name !== "." && (name !== "" || index === all.length - 1)),
    };
  }
  try {
    const { protocol, host, pathname } = new URL(location);
    return pathname.startsWith("/")
      ? { root: `${protocol}//${host}`, names: pathname.slice(1).split("/").map(decodeURIComponent) }
      : undefined;
  } catch {
    return undefined;
  }
}
