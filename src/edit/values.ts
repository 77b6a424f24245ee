// Copying, comparing and merging all see a map, layer, object, tileset or tile as a list of named values.

import { GroupLayer } from "../core/group-layer.ts";
import type { MapImage } from "../core/image.ts";
import { ImageLayer } from "../core/image-layer.ts";
import type { Layer } from "../core/layer.ts";
import type { LayerLink } from "../core/layer-link.ts";
import { traitsOf } from "../core/map-formats.ts";
import { MapObject, type ObjectTemplate } from "../core/map-object.ts";
import { completeLayout } from "../core/map-layout.ts";
import type { Thing } from "../core/mutation.ts";
import { ObjectLayer } from "../core/object-layer.ts";
import type { Properties, Property } from "../core/properties.ts";
import { retain, retainedOf } from "../core/retained.ts";
import { Tile } from "../core/tile.ts";
import { TileLayer } from "../core/tile-layer.ts";
import { TileMap } from "../core/tile-map.ts";
import { Tileset } from "../core/tileset.ts";
import { OVERRIDES, overridesOf } from "./instances.ts";
import { same, sameImage, sameText, sameUnknown } from "./same.ts";

/** By key: a field's name, or one of the prefixes below and a name. */
export type Values = Map<string, unknown>;

/** A custom property. */
export const PROPERTY = "property:";
/** A key, attribute or element that a file held and that the model has no field for. */
export const UNKNOWN = "unknown:";
/** A key that only says how a file was written. No comparison reports it. */
export const STORAGE = "storage:";
/** True where an instance of a template has a value of its own. */
export const OVERRIDE = "override:";

/** How the numbers of one map read in another. */
export interface Translation {
  readonly gid: (gid: number) => number;
  readonly objectId: (id: number) => number;
}

/** Leaves every number as it is. */
const UNCHANGED: Translation = { gid: (gid) => gid, objectId: (id) => id };

const words = (text: string): string[] => text.split(" ");
const STORAGE_KEYS = {
  map: words("version tiledversion compressionlevel"),
  layer: words("x y width height startx starty encoding compression"),
  tileset: words("version tiledversion tilecount columns source"),
  shapeGroup: words("type id name x y width height visible opacity draworder color"),
};

/** The values of something, without what it holds. Its properties are copies. */
export function valuesOf(thing: Thing, translation: Translation = UNCHANGED): Values {
  const values: Values = new Map(fieldsOf(thing).map((field) => [field, Reflect.get(thing, field)]));
  if (thing instanceof MapObject) values.set("gid", translation.gid(thing.gid));
  for (const [name, property] of thing.properties.own())
    values.set(PROPERTY + name, copyProperty(property, translation));
  if (thing instanceof MapObject) for (const name of overridesOf(thing)) values.set(OVERRIDE + name, true);
  for (const [key, value] of Object.entries(thing.retained ?? {})) {
    if (key === "objectgroup" && thing instanceof Tile) {
      const entries = Object.entries(value ?? {});
      const unknown = entries.filter(([name]) => !STORAGE_KEYS.shapeGroup.includes(name));
      values.set(STORAGE + key, Object.fromEntries(entries.filter((entry) => !unknown.includes(entry))));
      if (unknown.length > 0) values.set(UNKNOWN + key, Object.fromEntries(unknown));
    } else values.set((storageKeysOf(thing).includes(key) ? STORAGE : UNKNOWN) + key, value);
  }
  return values;
}

/** Gives something values. Those that only its constructor takes, such as a map's size, must be given to that. */
export function assignValues<T extends Thing>(thing: T, values: Values): T {
  for (const [key, value] of values) if (value !== undefined) setValue(thing, key, value);
  return thing;
}

/** Gives something one value, or with undefined takes it away. */
export function setValue(thing: Thing, key: string, value: unknown): void {
  const name = nameOf(key);
  if (key.startsWith(PROPERTY) && value) setProperty(thing.properties, name, value as Property);
  else if (key.startsWith(PROPERTY)) thing.properties.delete(name);
  else if (key.startsWith(OVERRIDE)) {
    const { keys } = OVERRIDES[name]!;
    const others = (thing as MapObject).overrides?.filter((each) => !keys.includes(each)) ?? [];
    setUnwatched(thing, "overrides", value ? [...others, keys[0]] : others);
  } else if (key !== name) {
    const { [name]: old, ...retained } = thing.retained ?? {};
    let next = value;
    if (name === "objectgroup" && thing instanceof Tile) {
      const isOther = ([each]: [string, unknown]): boolean =>
        STORAGE_KEYS.shapeGroup.includes(each) !== key.startsWith(STORAGE);
      next = { ...Object.fromEntries(Object.entries(old ?? {}).filter(isOther)), ...(value as object) };
    }
    setUnwatched(thing, "retained", next === undefined ? retained : { ...thing.retained, [name]: next });
  } else if (key === "image" && thing instanceof ImageLayer) thing.setImage(value as MapImage | undefined);
  else if ((key === "margin" || key === "spacing") && thing instanceof Tileset)
    thing.recut({ ...thing.cut, [key]: value });
  else Reflect.set(thing, key, value);
}

/** A key without its prefix. */
export function nameOf(key: string): string {
  return key.slice(key.indexOf(":") + 1);
}

/** Some values without those that say how their file was written. */
export function withoutStorage(values: Values): Values {
  return new Map([...values].filter(([key]) => !key.startsWith(STORAGE)));
}

/** Whether two values under a key mean the same. */
export function sameValue(key: string, a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (key === "image") return sameImage(a as MapImage, b as MapImage);
  if (key === "text") return sameText(a, b);
  if (key.startsWith(UNKNOWN)) return sameUnknown(a, b);
  if (key === "template")
    return sameTemplate(a as ObjectTemplate | undefined, b as ObjectTemplate | undefined);
  if (key !== "link" || !a || !b) return same(a, b);
  const [first, second] = [a as LayerLink, b as LayerLink];
  return (
    first.layer === second.layer &&
    (first.location === second.location || (first.source !== undefined && first.source === second.source))
  );
}

/** The keys under which two lists of values differ. */
export function differingKeys(a: Values, b: Values): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter(
    (key) => !key.startsWith(STORAGE) && !sameValue(key, a.get(key), b.get(key)),
  );
}

/** An empty layer of a kind. */
export function blankLayer<T extends Layer>(type: T["type"]): T {
  return new { tile: TileLayer, object: ObjectLayer, image: ImageLayer, group: GroupLayer }[type]("") as T;
}

/** An empty map with the layout and the other values given. */
export function mapWith(values: Values): TileMap {
  return assignValues(new TileMap(completeLayout(Object.fromEntries(values))), values);
}

/** The fields that are values. They come from the model, so a new one can't escape comparing, merging or patches. */
function fieldsOf(thing: Thing): string[] {
  const watched = Object.keys(thing.defaults);
  if (thing instanceof TileMap) return [...Object.keys(completeLayout(thing)), ...watched];
  // Where a tileset is kept is no part of what it holds.
  if (thing instanceof Tileset)
    return [...Object.keys(thing.cut), ...watched.filter((field) => field !== "location")];
  return watched;
}

/** In layered JSON every key that we don't read is its author's own. */
function storageKeysOf(thing: Thing): string[] {
  if (thing instanceof Tileset) return STORAGE_KEYS.tileset;
  if (thing instanceof Tile || thing instanceof MapObject) return [];
  if (thing instanceof TileMap) return traitsOf(thing).hasAuthorsKeys ? [] : STORAGE_KEYS.map;
  return traitsOf(thing.map).hasAuthorsKeys ? [] : STORAGE_KEYS.layer;
}

function setProperty(properties: Properties, name: string, property: Property): void {
  const old = properties.getTyped(name);
  // One with nothing retained would take over what the old one had.
  properties.setTyped(
    name,
    old && retainedOf(old) ? retain({ ...property }, retainedOf(property) ?? {}) : property,
  );
}

/** Assigns a field that does not report its own mutations, so that they can be undone and get saved. */
export function setUnwatched(thing: Thing, field: string, after: unknown): void {
  thing.observers?.report({ type: "field", thing, field, before: Reflect.get(thing, field), after });
  Reflect.set(thing, field, after);
  thing.changed(field);
}

function copyProperty(property: Property, translation: Translation): Property {
  let copy = property;
  if (property.type === "object" && property.value !== 0)
    copy = { ...property, value: translation.objectId(property.value) };
  if (property.type === "list")
    copy = { ...property, value: property.value.map((item) => copyProperty(item, translation)) };
  if (property.type === "class") {
    const members = property.value.emptied();
    for (const [name, member] of property.value.own())
      members.setTyped(name, copyProperty(member, translation));
    copy = { ...property, value: members };
  }
  return retain(copy, retainedOf(property));
}

/** In a copy of a project, a template is elsewhere and yet the same. */
function sameTemplate(a: ObjectTemplate | undefined, b: ObjectTemplate | undefined): boolean {
  if (!a || !b || a.location === b.location) return a?.location === b?.location;
  return (
    a.location.split("/").at(-1) === b.location.split("/").at(-1) &&
    a.ownFile?.state !== "missing" &&
    same(a.object, b.object)
  );
}
