// A location is a URL if it has a scheme, and otherwise a plain path in which "#", "?" and "%" are ordinary.

/** Whether a location has a scheme. One letter is a Windows drive. */
export function isUrl(location: string): boolean {
  return /^(?:[a-z][a-z\d+.-]+:\/|data:|blob:)/i.test(location);
}

/** Whether a location names a file that is built into Tiled, or that lies in its folder of extensions. */
export function isBuiltIn(location: string): boolean {
  return /^(?:(?:qrc)?:\/|ext:)/.test(location);
}

/**
 * Where a path that is written in the file at `base` may lead, best first. There are several only for a leading
 * slash on disk: it means the site's root, which may be any folder at or above the file.
 */
export function resolveReference(reference: string, base: string): string[] {
  if (isUrl(reference) || isBuiltIn(reference)) return [reference];
  const path = reference.replaceAll("\\", "/");
  const onWeb = isUrl(base) && !/^file:/i.test(base);
  if (/^[a-z]:\//i.test(path)) return [normalize(path)];
  // A share of a Windows network. On the web, two forward slashes name a host instead.
  if (path.startsWith("//") && !(onWeb && reference === path))
    return [(onWeb ? "file:" : "") + normalize(path)];
  if (!path.startsWith("/") || onWeb) return [join(base, path)];

  const candidates = new Set<string>();
  const levels = base.split(/[/\\]/).length;
  for (let up = 0; up < levels; up++) {
    const candidate = join(base, "../".repeat(up) + path.slice(1));
    if (up === 0 || !candidate.startsWith("../")) candidates.add(candidate);
  }
  return [...candidates.add(join(base, path))];
}

function join(base: string, path: string): string {
  if (!isUrl(base))
    return normalize(path.startsWith("/") ? path : base.replaceAll("\\", "/").replace(/[^/]*$/, "") + path);
  const escaped = path.replace(/[%#?]/g, encodeURIComponent);
  try {
    // "./" keeps a colon in a file's name from being read as a scheme.
    return new URL(path.startsWith("/") ? escaped : `./${escaped}`, base).href;
  } catch {
    // A blob: or data: URL has no folder.
    return normalize(path);
  }
}

function normalize(path: string): string {
  const root = /^(?:[a-z]:)?\/+/i.exec(path)?.[0] ?? "";
  const parts: string[] = [];
  for (const part of path.slice(root.length).split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== "." && !(part === ".." && root)) parts.push(part);
  }
  return root + parts.join("/");
}

/** A location as shown in a message: a data URL is cut short. */
export function showLocation(location: string): string {
  return location.startsWith("data:") ? `${location.slice(0, 30)}…` : location;
}
