// One side may have moved files that the other side's map names.

import path from "node:path";
import type { MapImage } from "../core/image.ts";
import type { Properties, Property } from "../core/properties.ts";
import type { MapObject, ObjectTemplate } from "../core/map-object.ts";
import { latestRevision } from "../core/revision.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { Tileset } from "../core/tileset.ts";
import { resolveReference } from "../core/location.ts";
import type { GitLocation } from "./git-history.ts";
import { askGit, changedFiles, nameIn } from "./git.ts";

/** Gives the location that a file will have after a merge. */
export type Relocation = (location: string) => string;

/** Where a side has put the base's files. One has moved if it is gone, and one new file has its name or else its bytes. */
export function movesBetween(
  top: string,
  base: GitLocation | undefined,
  side: GitLocation | undefined,
): Relocation {
  if (!base?.commit || !side?.commit) return (location) => location;
  const changed = changedFiles(top, base.commit, side.commit);
  const removed = new Map(changed.filter(({ after }) => !after).map(({ name, before }) => [name, before]));
  const added = changed.filter(({ before }) => !before);
  const [from, to] = [path.posix.dirname(base.name), path.posix.dirname(side.name)];
  // Git moves the files that the other side added to such a folder too.
  const folderHasMoved =
    from !== to &&
    from !== "." &&
    !askGit(["rev-parse", "--verify", "--quiet", `${side.commit}:${from}`], top);
  return (location) => {
    const name = nameIn(top, location);
    const withMap = path.posix.join(to, path.posix.relative(from, name));
    if (!removed.has(name))
      return folderHasMoved && name.startsWith(`${from}/`) ? locationIn(top, withMap) : location;
    const heirs = [
      added.filter((each) => each.name === withMap),
      added.filter((each) => path.basename(each.name) === path.basename(name)),
      added.filter(({ after }) => after === removed.get(name)),
    ].find(({ length }) => length === 1);
    return heirs ? locationIn(top, heirs[0]!.name) : location;
  };
}

/** The location of a file of a repository. */
export function locationIn(top: string, name: string): string {
  return `${top}/${name}`;
}

/** Changes where a map takes each of its files to be. That is no edit of any tileset or template. */
export function moveFilesOf(map: TileMap, move: Relocation): void {
  const seen = new Set<object>();
  const moveRecord = (record: { location?: string | undefined } | undefined): boolean => {
    if (!record || seen.has(record)) return false;
    seen.add(record);
    const location = record.location && path.isAbsolute(record.location) && move(record.location);
    if (location && location !== record.location) record.location = location;
    return true;
  };
  /** An image that is missing has only the path that `file` gives it, which must still lead to the same place. */
  const moveImage = (image: MapImage | undefined, file: string | undefined): void => {
    if (image?.stated && image.source && !image.location && file && !path.isAbsolute(image.source))
      Object.assign(image, { location: resolveReference(image.source, file)[0] });
    moveRecord(image);
  };
  const moveOwnFile = (item: Tileset | ObjectTemplate): void => {
    if (item.ownFile && item.location !== undefined && item.ownFile.location !== item.location)
      item.ownFile = { ...item.ownFile, location: item.location, revision: latestRevision() };
  };
  const moveProperty = (property: Property): void => {
    if (property.type === "file") moveRecord(property);
    if (property.type === "list") property.value.forEach(moveProperty);
    if (property.type === "class") moveProperties({ properties: property.value });
  };
  const moveProperties = ({ properties }: { properties: Properties }): void => {
    for (const [, property] of properties.own()) moveProperty(property);
  };
  const moveObject = (object: MapObject): void => {
    moveProperties(object);
    if (!object.template || !moveRecord(object.template)) return;
    moveObject(object.template.object);
    moveOwnFile(object.template);
  };

  moveProperties(map);
  for (const layer of map.allLayers()) {
    moveProperties(layer);
    if (layer.type === "tile") moveRecord(layer.link);
    if (layer.type === "image") moveImage(layer.image, map.location);
    if (layer.type === "object") layer.objects.forEach(moveObject);
  }
  for (const { tileset } of map.tilesets) {
    for (const part of [tileset, ...tileset.tiles.values()]) {
      moveProperties(part);
      moveImage(part.image, tileset.ownFile?.state === "read" ? tileset.location : map.location);
      if ("shapes" in part) part.shapes.forEach(moveObject);
    }
    for (const set of tileset.wangSets) [set, ...set.colors].forEach(moveProperties);
    moveRecord(tileset);
    moveOwnFile(tileset);
  }
}
