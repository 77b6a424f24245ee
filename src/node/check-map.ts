import path from "node:path";
import { findCollisionProblems } from "../collision/problems.ts";
import { type ErrorCode, quote, TilewrightError } from "../core/errors.ts";
import { ID_MASK } from "../core/gid.ts";
import type { Layer } from "../core/layer.ts";
import { imagesOf } from "../core/map-images.ts";
import { namedNumber, namedValue } from "../core/named-property.ts";
import type { Properties, Property } from "../core/properties.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { Tileset } from "../core/tileset.ts";
import { atLayer, atObject, CellRuns, sentence, type Whereabouts } from "../edit/compare/findings.ts";
import { objectsOf } from "../edit/compare/pairing.ts";
import { idInFile, isUnknownTile } from "../formats/unknown-tiles.ts";
import { isBuiltIn, isUrl, resolveReference } from "../core/location.ts";
import { findOnDisk, isInside } from "./find-file.ts";
import { isShare } from "./reader.ts";

type Complain = (code: ErrorCode, where: Whereabouts, what: string, file?: string) => void;

/** What is wrong with a map that has loaded, beyond what loading warns of. Nothing outside `root` is looked at. */
export async function findProblems(map: TileMap, root: string | undefined): Promise<TilewrightError[]> {
  const problems: TilewrightError[] = [];
  const complain: Complain = (code, where, what, file = map.location) =>
    problems.push(new TilewrightError(code, `In ${sentence(where, what)}.`, { file }));

  for (const layer of map.allLayers()) {
    checkTiles(map, layer, complain);
    const elevation = namedValue(layer.properties, "elevation") ?? "";
    if (elevation !== "" && namedNumber(layer.properties, "elevation") === undefined)
      complain(
        "invalid",
        atLayer(layer),
        `its elevation, ${quote(elevation)}, is not a number, so it counts as 0`,
      );
  }
  for (const { tileset } of map.tilesets) checkAnimations(tileset, complain);
  for (const { source, width, height, stated } of imagesOf(map)) {
    const [was, now] = [`${stated?.width || width}x${stated?.height || height}`, `${width}x${height}`];
    if (was !== now)
      complain(
        "image-resized",
        {},
        `the image ${quote(source ?? "(embedded)")} was ${was} pixels when it was saved, and is now ${now}`,
      );
  }
  const objects = objectsOf(map);
  for (const layer of repeats(map.allLayers()))
    complain("invalid", atLayer(layer), `its id, ${layer.id}, is also another layer's`);
  for (const object of repeats(objects))
    complain("invalid", atObject(object), "its id is also another object's");

  const ids = new Set(objects.map(({ id }) => id));
  for (const [where, properties, tileset] of holdersOf(map)) {
    const file = tileset?.ownFile?.state === "read" ? tileset.location : map.location;
    for (const [name, outer] of properties.own()) {
      const at = { ...where, property: name };
      for (const property of leavesOf(outer)) {
        if (property.type === "object" && property.value !== 0 && !tileset && !ids.has(property.value))
          complain("not-found", at, `it refers to object ${property.value}, which does not exist`);
        const fault =
          property.type === "file" &&
          property.value !== "" &&
          file !== undefined &&
          (await faultOfPath(property.value, file, root));
        if (fault) complain(fault.code, at, fault.what, file);
      }
    }
  }
  return [...problems, ...findCollisionProblems(map)];
}

function checkTiles(map: TileMap, layer: Layer, complain: Complain): void {
  if (layer.type === "object") {
    for (const object of layer.objects)
      if (object.gid & ID_MASK && isUnknownTile(map, object.gid))
        complain(
          "unknown-tile",
          atObject(object),
          `tile id ${idInFile(map, object.gid)} is outside every tileset`,
        );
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
  if (cells) complain("unknown-tile", { ...atLayer(layer), cells }, `tile ${listed} outside every tileset`);
}

function checkAnimations(tileset: Tileset, complain: Complain): void {
  if (tileset.tileCount === 0) return;
  for (const { id, animation } of tileset.tiles.values()) {
    const frame = animation?.find(({ tile }) => !tileset.has(tile));
    if (frame)
      complain(
        "unknown-tile",
        { tileset: tileset.name, tile: id },
        `its animation shows tile ${frame.tile}, which does not exist`,
        tileset.location,
      );
  }
}

function repeats<T extends { readonly id: number }>(items: readonly T[]): T[] {
  const seen = new Set<number>();
  return items.filter(({ id }) => seen.has(id) || !seen.add(id));
}

function* holdersOf(map: TileMap): Generator<[Whereabouts, Properties, Tileset?]> {
  yield [{}, map.properties];
  for (const layer of map.allLayers()) yield [atLayer(layer), layer.properties];
  for (const object of objectsOf(map)) yield [atObject(object), object.properties];
  for (const { tileset } of map.tilesets) {
    yield [{ tileset: tileset.name }, tileset.properties, tileset];
    for (const tile of tileset.tiles.values())
      yield [{ tileset: tileset.name, tile: tile.id }, tile.properties, tileset];
  }
}

function leavesOf(property: Property): Property[] {
  if (property.type === "list") return property.value.flatMap(leavesOf);
  return property.type === "class"
    ? [...property.value.own()].flatMap(([, member]) => leavesOf(member))
    : [property];
}

async function faultOfPath(
  written: string,
  base: string,
  root: string | undefined,
): Promise<{ code: ErrorCode; what: string } | undefined> {
  const places = resolveReference(written, base);
  if (places.some((place) => isUrl(place) || isBuiltIn(place) || isShare(place, [base]))) return undefined;
  const allowed = places.filter((place) => root === undefined || isInside(path.resolve(root), place));
  if (allowed.length === 0)
    return { code: "forbidden", what: `the file ${quote(written)} lies outside the root` };
  for (const place of allowed) {
    const found = await findOnDisk(place).catch(() => undefined);
    if (found?.normalize() === place.normalize()) return undefined;
    if (found)
      return {
        code: "path-case",
        what: `the file ${quote(written)} is ${found} on disk, in other letter case`,
      };
  }
  return { code: "not-found", what: `the file ${quote(written)} does not exist` };
}
