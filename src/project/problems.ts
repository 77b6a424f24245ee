import { placeCollisionProblems } from "../collision/problems.ts";
import { type ErrorCode, quote, TilewrightError } from "../core/errors.ts";
import type { Region } from "../core/geometry.ts";
import { ID_MASK } from "../core/gid.ts";
import type { Layer } from "../core/layer.ts";
import { imagesOf } from "../core/map-images.ts";
import { MapObject } from "../core/map-object.ts";
import { namedNumber, namedValue } from "../core/named-property.ts";
import { Tile } from "../core/tile.ts";
import { checkMap, TileMap } from "../core/tile-map.ts";
import { Tileset } from "../core/tileset.ts";
import { atLayer, atObject, CellRuns, sentence, type Whereabouts } from "../edit/compare/findings.ts";
import { objectsOf } from "../edit/compare/pairing.ts";
import { idInFile, isUnknownTile } from "../formats/unknown-tiles.ts";
import { isBuiltIn, isUrl, resolveReference } from "../core/location.ts";
import { leavesOf } from "./property-leaves.ts";

/** The parts of a map that can be at fault. */
export type ProblemSubject = TileMap | Layer | MapObject | Tileset | Tile;

/** Something that is wrong with a map, and where. */
export interface MapProblem {
  /** What is wrong, in which file. */
  readonly error: TilewrightError;
  /** The part of the map that is at fault. */
  readonly subject: ProblemSubject;
  /** In a tile layer: the cells, as runs along rows. */
  readonly cells?: readonly Region[] | undefined;
}

/**
 * Looks for a file that the one at `from` names. It gives the file's location in the letter case that it really has,
 * or says why not. A file that is `unknown` can't be looked for, and so is no problem.
 */
export type FileFinder = (
  location: string,
  from: string,
) => Promise<{ found: string } | "missing" | "forbidden" | "unknown">;

type Complain = (
  code: ErrorCode,
  subject: ProblemSubject,
  what: string,
  more?: Pick<Whereabouts, "cells" | "property"> & { file?: string | undefined; told?: Whereabouts },
) => void;

/**
 * What is wrong with a map that has loaded, beyond what loading warns of. These are the rules of `tilewright check`.
 * Without `findFile`, the files that properties name are not looked for.
 */
export async function findProblems(map: TileMap, findFile?: FileFinder): Promise<MapProblem[]> {
  checkMap(map);
  const problems: MapProblem[] = [];
  const complain: Complain = (code, subject, what, { file = map.location, told, ...within } = {}) => {
    const where = { ...(told ?? whereIs(subject)), ...within };
    const error = new TilewrightError(code, `In ${sentence(where, what)}.`, { file });
    problems.push({ error, subject, cells: within.cells });
  };

  for (const layer of map.allLayers()) {
    checkTiles(map, layer, complain);
    const elevation = namedValue(layer.properties, "elevation") ?? "";
    if (elevation !== "" && namedNumber(layer.properties, "elevation") === undefined)
      complain("invalid", layer, `its elevation, ${quote(elevation)}, is not a number, so it counts as 0`);
  }
  for (const { tileset } of map.tilesets) checkAnimations(tileset, complain);
  for (const image of imagesOf(map)) {
    const { source, width, height, stated } = image;
    const [was, now] = [`${stated?.width || width}x${stated?.height || height}`, `${width}x${height}`];
    if (was !== now)
      complain(
        "image-resized",
        holdersOf(map).find((holder) => "image" in holder && holder.image === image) ?? map,
        `the image ${quote(source ?? "(embedded)")} was ${was} pixels when it was saved, and is now ${now}`,
        { told: {} },
      );
  }
  const objects = objectsOf(map);
  for (const layer of repeats(map.allLayers()))
    complain("invalid", layer, `its id, ${layer.id}, is also another layer's`);
  for (const object of repeats(objects)) complain("invalid", object, "its id is also another object's");

  const ids = new Set(objects.map(({ id }) => id));
  const paths: { holder: ProblemSubject; property: string; written: string; file: string }[] = [];
  for (const holder of holdersOf(map)) {
    const tileset = holder instanceof Tile ? holder.tileset : holder instanceof Tileset ? holder : undefined;
    const file = tileset?.ownFile?.state === "read" ? tileset.location : map.location;
    for (const [property, outer] of holder.properties.own()) {
      for (const { type, value } of leavesOf(outer)) {
        if (type === "object" && value !== 0 && !tileset && !ids.has(value))
          complain("not-found", holder, `it refers to object ${value}, which does not exist`, { property });
        if (type === "file" && value !== "" && file !== undefined)
          paths.push({ holder, property, written: value, file });
      }
    }
  }
  // All that is said of the map is gathered before the first wait, during which it may be edited.
  const collisions = placeCollisionProblems(map);
  const places = paths.map(({ holder }) => whereIs(holder));
  const faults = new Map<string, Fault | undefined>();
  for (const [index, { holder, property, written, file }] of paths.entries()) {
    const key = `${file}\n${written}`;
    if (findFile && !faults.has(key)) faults.set(key, await faultOfPath(written, file, findFile));
    const fault = faults.get(key);
    if (fault) complain(fault.code, holder, fault.what, { property, file, told: places[index] });
  }
  return [...problems, ...collisions];
}

function whereIs(subject: ProblemSubject): Whereabouts {
  if (subject instanceof MapObject) return atObject(subject);
  if (subject instanceof Tileset) return { tileset: subject.name };
  if (subject instanceof Tile) return { tileset: subject.tileset.name, tile: subject.id };
  return subject instanceof TileMap ? {} : atLayer(subject);
}

function checkTiles(map: TileMap, layer: Layer, complain: Complain): void {
  if (layer.type === "object") {
    for (const object of layer.objects)
      if (object.gid & ID_MASK && isUnknownTile(map, object.gid))
        complain("unknown-tile", object, `tile id ${idInFile(map, object.gid)} is outside every tileset`);
  }
  if (layer.type !== "tile" || layer.marks) return;
  const unknown = new Map<number, boolean>();
  const runs = new CellRuns();
  layer.forEach((gid, col, row) => {
    const id = gid & ID_MASK;
    if (!unknown.has(id)) unknown.set(id, id !== 0 && isUnknownTile(map, id));
    if (unknown.get(id)) runs.add(col, row);
  });
  const cells = runs.finish();
  const ids = [...unknown.keys()].filter((id) => unknown.get(id)).toSorted((a, b) => a - b);
  const shown = ids.slice(0, 10).map((id) => idInFile(map, id));
  const listed =
    ids.length === 1
      ? `id ${shown[0]} is`
      : `ids ${shown.join(", ")}${ids.length > 10 ? " and more" : ""} are`;
  if (cells) complain("unknown-tile", layer, `tile ${listed} outside every tileset`, { cells });
}

function checkAnimations(tileset: Tileset, complain: Complain): void {
  if (tileset.tileCount === 0) return;
  for (const tile of tileset.tiles.values()) {
    const frame = tile.animation?.find((each) => !tileset.has(each.tile));
    if (frame)
      complain("unknown-tile", tile, `its animation shows tile ${frame.tile}, which does not exist`, {
        file: tileset.location,
      });
  }
}

function repeats<T extends { readonly id: number }>(items: readonly T[]): T[] {
  const seen = new Set<number>();
  return items.filter(({ id }) => seen.has(id) || !seen.add(id));
}

function holdersOf(map: TileMap): ProblemSubject[] {
  const tiles = map.tilesets.flatMap(({ tileset }) => [tileset, ...tileset.tiles.values()]);
  return [map, ...map.allLayers(), ...objectsOf(map), ...tiles];
}

interface Fault {
  readonly code: ErrorCode;
  readonly what: string;
}

async function faultOfPath(written: string, base: string, findFile: FileFinder): Promise<Fault | undefined> {
  const places = resolveReference(written, base);
  if (places.some((place) => isUrl(place) || isBuiltIn(place))) return undefined;
  const file = `the file ${quote(written)}`;
  let allowed = false;
  for (const place of places) {
    const answer = await findFile(place, base);
    if (answer === "unknown") return undefined;
    allowed ||= answer !== "forbidden";
    if (typeof answer === "string") continue;
    if (answer.found.normalize() === place.normalize()) return undefined;
    return { code: "path-case", what: `${file} is ${answer.found} on disk, in other letter case` };
  }
  return allowed
    ? { code: "not-found", what: `${file} does not exist` }
    : { code: "forbidden", what: `${file} lies outside the root` };
}
