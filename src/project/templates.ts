import { badArgument, quote, TilewrightError } from "../core/errors.ts";
import { ID_MASK } from "../core/gid.ts";
import { resolveReference } from "../core/location.ts";
import { MapObject, type ObjectTemplate } from "../core/map-object.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import { pathFrom } from "../core/path-from.ts";
import type { Property } from "../core/properties.ts";
import type { TileMap } from "../core/tile-map.ts";
import { tileUse } from "../core/tile-use.ts";
import type { Tileset } from "../core/tileset.ts";
import { haveSameFile } from "../core/tileset-file.ts";
import { nextFreeGid } from "../core/tileset-list.ts";
import { assignValues, OVERRIDE, PROPERTY, setUnwatched, type Values, valuesOf } from "../edit/values.ts";
import { writeTiledTemplate } from "../formats/tiled/write/index.ts";
import type { WriteContext } from "../formats/write-context.ts";
import { leavesOf } from "./property-leaves.ts";

/**
 * Gives the bytes of a template of an object: JSON if the location ends in `.tj` or `.json`, and otherwise XML.
 * A reference to another object means nothing in other maps, so the template has it unset.
 */
export function encodeTemplate(object: MapObject, location: string): Uint8Array {
  const map = mapOf(object);
  const refuse = (reason: string): never => {
    throw new TilewrightError("unsupported", reason);
  };
  const tile = map.resolve(object.gid);
  let tileset: ObjectTemplate["tileset"];
  if (object.gid & ID_MASK) {
    const { name, location: file, ownFile } = tile?.tileset ?? refuse("Its tile is in none of the tilesets.");
    if (file === undefined || ownFile?.location !== file)
      return refuse(
        `A template can show only a tile whose tileset has a file of its own. Move ${quote(name)} to a .tsx, and save.`,
      );
    tileset = { firstgid: 1, location: file, source: pathFrom(location, file, undefined, false) };
  }
  const gid = tile ? ((object.gid & ~ID_MASK) | (tile.id + 1)) >>> 0 : 0;
  const model = assignValues(new MapObject(), flatValuesOf(object, gid));
  const context: WriteContext = {
    encoding: undefined,
    unlink: false,
    linkHash: () => undefined,
    refer: (target, written) => pathFrom(location, target, written, false),
    locate: (reference) => resolveReference(reference, map.location ?? location).at(-1),
    image: () => undefined,
    hasFile: () => true,
    lose: (what) => refuse(`A template can't hold ${what}.`),
    warn() {},
  };
  const style = { xml: !/\.(?:tj|json)$/i.test(location), crlf: false, wrapped: true };
  return new TextEncoder().encode(writeTiledTemplate({ location, object: model, tileset }, style, context));
}

/** Adds to a layer a new instance like `sample`, which is an instance in any map. Its tile's tileset is added if the map lacks that. */
export function addInstance(layer: ObjectLayer, sample: MapObject): MapObject {
  if (!layer.map) throw badArgument("An instance needs a layer that is in a map.");
  const tile = mapOf(sample).resolve(sample.gid);
  if (sample.gid & ID_MASK && !tile)
    throw new TilewrightError("unknown-tile", "The template shows a tile that its tileset does not have.");
  const gid = tile ? ((sample.gid & ~ID_MASK) | (firstgidIn(layer.map, tile.tileset) + tile.id)) >>> 0 : 0;
  return layer.addObject(
    assignValues(new MapObject(), valuesOf(sample, { gid: () => gid, objectId: () => 0 })),
  );
}

/** Another tileset of the same picture won't do, since the instance would then no longer follow its template's tile. */
function firstgidIn(map: TileMap, tileset: Tileset): number {
  const own = map.tilesets.find(
    (each) =>
      each.tileset === tileset || (tileset.location !== undefined && haveSameFile(each.tileset, tileset)),
  );
  if (own) return own.firstgid;
  // Ids outside every tileset must stay so.
  const ends = Array.from(tileUse(map, map.allLayers()), ([entry, end]) => entry.firstgid + end);
  return map.addTileset(tileset, Math.max(nextFreeGid(map.tilesets), ...ends));
}

/** Makes an object an instance of the template that was made from it. Of its properties, only references to objects stay its own. */
export function linkTemplate(object: MapObject, template: ObjectTemplate): void {
  takeInherited(object);
  Object.assign(object, { template });
  setUnwatched(object, "overrides", []);
  for (const [name, property] of Array.from(object.properties.own()))
    if (!refersToObject(property) && template.object.properties.has(name)) object.properties.delete(name);
}

/** Makes an instance a plain object, with the values that it has now. */
export function detachTemplate(object: MapObject): void {
  takeInherited(object);
  setUnwatched(object, "overrides", undefined);
  Object.assign(object, { template: undefined });
}

function takeInherited(object: MapObject): void {
  const own = new Set(Array.from(object.properties.own(), ([name]) => name));
  for (let { template } = object; template; template = template.object.template) {
    for (const [name, property] of template.object.properties.own())
      if (!own.has(name) && own.add(name)) object.properties.setTyped(name, property);
  }
}

/** An object's values with its template's properties, since Tiled has no templates of templates. */
function flatValuesOf(object: MapObject, gid: number): Values {
  const inherited = object.template ? [...flatValuesOf(object.template.object, gid)] : [];
  const own = [...valuesOf(object, { gid: () => gid, objectId: () => 0 })];
  return new Map([
    ...inherited.filter(([key]) => key.startsWith(PROPERTY)),
    ...own.filter(([key]) => key !== "template" && !key.startsWith(OVERRIDE)),
  ]);
}

function refersToObject(property: Property): boolean {
  return leavesOf(property).some(({ type, value }) => type === "object" && value !== 0);
}

function mapOf(object: MapObject): TileMap {
  const map = object?.layer?.map;
  if (map) return map;
  throw badArgument(`An object that is in a map is needed here, not ${quote(object)}.`);
}
