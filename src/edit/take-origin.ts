import type { KnownFile } from "../core/retained.ts";
import type { TileMap } from "../core/tile-map.ts";

/** What is known of a file, once another version that was read from it has been taken in. A save may then replace either. */
export function withVersion<T extends KnownFile>(
  own: T | undefined,
  version: KnownFile | undefined,
): T | undefined {
  if (!own || own === version || own.location !== version?.location) return own;
  return { ...own, others: [version.digest, ...(version.others ?? [])] };
}

/** Has a map that has taken in some versions of itself guard its file as they would. */
export function takeOrigin(map: TileMap, ...versions: TileMap[]): void {
  for (const version of versions) {
    map.origin = withVersion(map.origin, version.origin);
    map.partial ||= version.partial;
  }
  const ofOneFile = [map, ...versions].filter(({ origin }) => origin?.location === map.origin?.location);
  const painted = new Set(ofOneFile.flatMap(({ paintedCopies }) => paintedCopies.map(({ id }) => id)));
  map.paintedCopies = map
    .allLayers()
    .filter((layer) => layer.type === "tile")
    .filter(({ id }) => painted.has(id));
}
