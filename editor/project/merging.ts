// Merging another version of a file into its open document.

import type { Layer, TileMap } from "tilewright";
import { type MergeConflict, mergeMaps, pullLink, replaceTileset, updateMap } from "tilewright/edit";
import { ask } from "../state/messages.ts";
import { objectsOf } from "../state/references.ts";
import { inPlainWords } from "../state/wording.ts";
import type { FileDocument } from "./file-document.ts";
import { sourcesOf } from "./links.ts";
import { MapDocument } from "./map-document.ts";
import { documentOfTileset } from "./shared-tilesets.ts";

/** Whose value stands where both have changed it: that of the unsaved work, or that of the file. */
export type Winner = "work" | "file";

/** Three versions of a document. With no base, nothing counts as removed. */
export interface Versions {
  readonly base: TileMap | undefined;
  readonly file: TileMap;
  readonly work: TileMap;
  /** Whether the work may have paint on linked layers that their sources lack. */
  readonly paintsLinks?: boolean;
}

const MOST_LISTED = 4;
/** What no map can change about itself. */
const GRID = [
  "orientation",
  "infinite",
  "tileWidth",
  "tileHeight",
  "staggerAxis",
  "staggerIndex",
  "hexSideLength",
  "skewX",
  "skewY",
  "renderOrder",
] as const;

/** Whether one map can be made into another. */
export function hasSameGrid(map: TileMap, other: TileMap): boolean {
  return GRID.every((field) => map[field] === other[field]);
}

/** Merges unsaved work with a file, whose ids stay. Shared tilesets and links' sources have merges of their own. */
export function merge(
  document: FileDocument,
  { base, file, work, paintsLinks }: Versions,
  winner: Winner = "work",
): { map: TileMap; conflicts: MergeConflict[] } {
  if (document instanceof MapDocument)
    for (const other of [base, work]) if (other) lendTilesets(document, other);
  const { map, conflicts } = mergeMaps(base, file, work, { prefer: winner === "file" ? "ours" : "theirs" });
  const linked = [...sourcesOf({ map })].filter(
    ([layer, source]) => !paintsLinks && pullLink(layer, source.map),
  );
  const isOfLink = (conflict: MergeConflict): boolean =>
    conflict.cells !== undefined &&
    conflict.field !== "data" &&
    linked.some(([layer]) => isAt(conflict, layer));
  // A save asks about paint that was made elsewhere on a link's copy.
  const painted = [...file.paintedCopies, ...work.paintedCopies];
  const isOfCopy = (conflict: MergeConflict): boolean =>
    conflict.field === "link" && painted.some((layer) => isAt(conflict, layer));
  return { map, conflicts: conflicts.filter((conflict) => !isOfLink(conflict) && !isOfCopy(conflict)) };
}

/** Makes an open map equal to a version of it, in place. */
export function become(document: FileDocument, version: TileMap): void {
  const { map } = document;
  // Or one might be made into a tileset that this map alone has.
  for (const { tileset } of document instanceof MapDocument ? map.tilesets : [])
    if (documentOfTileset(tileset) && !version.tilesets.some((each) => each.tileset === tileset))
      map.removeTileset(tileset);
  const file = document instanceof MapDocument ? undefined : map.tilesets[0]!.tileset.ownFile;
  updateMap(map, version);
  // It is still that file's, whatever the version came from. With no revision to go by, a save compares the two.
  if (file) map.tilesets[0]!.tileset.ownFile = { ...file, revision: 0 };
  const templates = new Map(objectsOf(version).map(({ id, template }) => [id, template]));
  for (const object of objectsOf(map)) Object.assign(object, { template: templates.get(object.id) });
}

/** Asks whose changes stand where they conflict. Gives nothing if the user cancels. */
export async function askWhoWins(text: string): Promise<Winner | undefined> {
  const choices = ["Cancel", "Keep mine", "Take the file's"] as const;
  const choice = await ask("Whose changes stand?", `${text} All other changes of both are kept.`, choices);
  return choice === "Keep mine" ? "work" : choice === "Take the file's" ? "file" : undefined;
}

/** Some conflicts, in words. */
export function listConflicts(conflicts: readonly MergeConflict[]): string {
  const lines = conflicts
    .slice(0, MOST_LISTED)
    .map(({ message }) =>
      inPlainWords(message).replaceAll(/"(?:[^"\\]|\\.)*"|\b(?:ours|theirs)\b/g, (word) =>
        word === "ours" ? "the file" : word === "theirs" ? "your work" : word,
      ),
    );
  return `${lines.join("; ")}${conflicts.length > MOST_LISTED ? `; and ${conflicts.length - MOST_LISTED} more` : ""}.`;
}

function isAt({ layer = "" }: MergeConflict, { name }: Layer): boolean {
  return `/${layer}`.endsWith(`/${name}`);
}

/** Gives another version the very tilesets that an open map has of the same files, so that those do not differ. */
function lendTilesets({ map, files }: MapDocument, other: TileMap): void {
  for (const tileset of files.sharesTilesets ? new Set(other.tilesets.map((entry) => entry.tileset)) : []) {
    const own = map.tilesets.find((each) => tileset.location && each.tileset.location === tileset.location);
    // Its ids mean the same only while it is cut into the same columns. A stand-in for a missing file has none.
    const isAlike = own?.tileset.columns === tileset.columns || tileset.ownFile?.state === "missing";
    if (own && isAlike) replaceTileset(other, tileset, own.tileset);
  }
}
