// From the model's values to JSON. read-value.ts is the way back.

import type { AnimationFrame } from "../../core/animation.ts";
import { encodeBase64 } from "../../core/base64.ts";
import type { MapImage } from "../../core/image.ts";
import type { Json } from "../../core/json.ts";
import type { LayerLink } from "../../core/layer-link.ts";
import type { MapObject, ObjectTemplate } from "../../core/map-object.ts";
import { pathFrom } from "../../core/path-from.ts";
import { infer, type Properties, type Property } from "../../core/properties.ts";
import { retainedOf } from "../../core/retained.ts";
import type { WangColor, WangSet } from "../../core/wang.ts";
import { PROPERTY, UNKNOWN } from "../values.ts";
import { sameJson } from "./patch.ts";
import { defaultsOf, patchedValuesOf, type ThingKind } from "./value-keys.ts";

/** The image that each description was made from. A patch that stays in this process thereby keeps its pixels. */
export const imagesInPatches = new WeakMap<object, MapImage>();

/** Writes values with paths that start from a map's file, so that they hold on another machine and tell nothing of this one. */
export class ValueWriter {
  readonly #base: string | undefined;

  constructor(base: string | undefined) {
    this.#base = base;
  }

  /** A value as a patch holds it, or null if it is the default. An object's gid is a plain number here. */
  value(kind: ThingKind, key: string, value: unknown): Json {
    const fallback = defaultsOf(kind).get(key);
    if (value === undefined || (value === null && !key.startsWith(UNKNOWN)) || value === fallback)
      return null;
    const json = this.#json(key, value);
    return Array.isArray(fallback) && sameJson(json, []) ? null : json;
  }

  #json(key: string, value: unknown): Json {
    if (key.startsWith(PROPERTY)) return this.#property(value as Property);
    if (key.startsWith(UNKNOWN)) return [copyJson(value)];
    switch (key) {
      case "image":
        return this.#image(value as MapImage);
      case "location":
        return this.#path(value as string)!;
      case "link":
        return defined({
          path: this.#path((value as LayerLink).location),
          layer: (value as LayerLink).layer,
        });
      case "template":
        return this.#template(value as ObjectTemplate);
      case "shapes":
        return (value as MapObject[]).map((shape) => this.#object(shape));
      case "animation":
        return (value as AnimationFrame[]).map((frame) =>
          withKept({ tile: frame.tile, duration: frame.duration }, frame),
        );
      case "wangSets":
        return (value as WangSet[]).map((set) =>
          this.#terrain(set, {
            type: set.type,
            colors: set.colors.map((color) =>
              this.#terrain(color, { color: color.color, probability: color.probability }),
            ),
            tiles: Array.from(set.tiles, ([id, marks]) => [id, ...marks]),
          }),
        );
      case "points":
        return (value as MapObject["points"]).map(({ x, y }) => [x, y]);
      default:
        return typeof value === "object" ? copyJson(value) : (value as Json);
    }
  }

  #path(location: string | undefined): string | undefined {
    return location && this.#base ? pathFrom(this.#base, location, undefined, false) : location;
  }

  #property(property: Property): Json {
    const { type, value, customType } = property;
    const isPlain = typeof value !== "object" && (typeof value !== "number" || Number.isFinite(value));
    if (isPlain && infer(value).type === type && customType === undefined && !retainedOf(property))
      return value;
    const held =
      type === "list"
        ? value.map((item) => this.#property(item))
        : type === "class"
          ? this.#members(value)
          : isPlain
            ? value
            : String(value);
    const path = type === "file" ? this.#path(property.location) : undefined;
    return withKept({ type, value: held, customType, path }, property);
  }

  #members(properties: Properties): Json {
    return Array.from(properties.own(), ([name, property]) => [name, this.#property(property)]);
  }

  #image(image: MapImage): Json {
    const { width, height, location, source, embedded, transparentColor, drawnFrom, stated } = image;
    const json = defined({
      width,
      height,
      path: this.#path(location),
      source,
      bytes: embedded && encodeBase64(embedded),
      transparentColor,
      drawnFrom,
      stated: stated && defined(stated),
    });
    imagesInPatches.set(json, image);
    return json;
  }

  #object(object: MapObject): Json {
    const values = Array.from(patchedValuesOf(object), ([key, value]) => [
      key,
      this.value("object", key, value) ?? undefined,
    ]);
    return defined({ id: object.id || undefined, ...Object.fromEntries(values) });
  }

  #template(template: ObjectTemplate): Json {
    const { location, object, tileset } = template;
    const of = tileset && {
      firstgid: tileset.firstgid,
      path: this.#path(tileset.location),
      source: tileset.source,
    };
    return withKept({ path: this.#path(location), object: this.#object(object), tileset: of }, template);
  }

  #terrain({ name, className, tile, properties }: WangSet | WangColor, more: Written): Json {
    return withKept({ name, className, tile, ...more, properties: this.#members(properties) }, properties);
  }
}

type Written = Record<string, Json | undefined>;

/** A value as it would come back from JSON, sharing nothing with the first. */
export function copyJson(value: unknown): Json {
  return JSON.parse(JSON.stringify(value)) as Json;
}

/** A record without its keys that are undefined, which JSON would drop. */
export function defined(fields: Written): Written {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** Adds what a file held beside a record. */
function withKept(fields: Written, record: object): Json {
  const kept = retainedOf(record);
  return defined({ ...fields, kept: kept && copyJson(kept) });
}
