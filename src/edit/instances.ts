// Which values an instance of a template sets for itself, and which it inherits.

import { ID_MASK } from "../core/gid.ts";
import type { MapObject, ObjectTemplate } from "../core/map-object.ts";
import { same, sameText } from "./same.ts";

/** What an instance can override: the fields that go with each, and the keys by which a file overrides it. */
export const OVERRIDES: Readonly<
  Record<string, { fields: readonly (keyof MapObject)[]; keys: readonly string[] }>
> = {
  name: { fields: ["name"], keys: ["name"] },
  className: { fields: ["className"], keys: ["type", "class"] },
  size: { fields: ["width", "height"], keys: ["width", "height"] },
  rotation: { fields: ["rotation"], keys: ["rotation"] },
  opacity: { fields: ["opacity"], keys: ["opacity"] },
  visible: { fields: ["visible"], keys: ["visible"] },
  gid: { fields: ["gid"], keys: ["gid"] },
  shape: {
    fields: ["shape", "points", "text"],
    keys: ["ellipse", "capsule", "point", "polygon", "polyline", "text"],
  },
};

/** What an object overrides: all that its file set, and all that differs from its template. */
export function overridesOf(object: MapObject): string[] {
  const { template, overrides = [] } = object;
  if (!template) return [];
  const differs = (field: keyof MapObject): boolean =>
    !(field === "text" ? sameText : same)(object[field], inherited(object, template, field));
  return Object.entries(OVERRIDES)
    .filter(([, { fields, keys }]) => keys.some((key) => overrides.includes(key)) || fields.some(differs))
    .map(([name]) => name);
}

/** Gives an instance, which is in its map, the values of its template for all that its `overrides` don't list. */
export function inherit(object: MapObject): void {
  const { template, overrides = [] } = object;
  if (!template) return;
  for (const { fields, keys } of Object.values(OVERRIDES)) {
    if (keys.some((key) => overrides.includes(key))) continue;
    for (const field of fields) {
      const value = inherited(object, template, field);
      if (value !== undefined || field !== "gid") Reflect.set(object, field, value);
    }
  }
}

/** A template's value as an instance gets it. A gid is undefined if the instance's map lacks the tileset. */
function inherited(
  object: MapObject,
  { object: model, tileset }: ObjectTemplate,
  field: keyof MapObject,
): unknown {
  if (field !== "gid") return model[field];
  if (!tileset) return model.template && !model.gid ? inherited(object, model.template, field) : model.gid;
  const entry = object.layer?.map?.tilesets.find((each) => each.tileset.location === tileset.location);
  return (
    entry && ((model.gid & ~ID_MASK) | ((model.gid & ID_MASK) - tileset.firstgid + entry.firstgid)) >>> 0
  );
}
