// From JSON that has been checked to the model's values. write-value.ts is the way there.

import { decodeBase64 } from "../../core/base64.ts";
import { findClass } from "../../core/custom-types.ts";
import { TilewrightError } from "../../core/errors.ts";
import { type ImagePixels, type MapImage, toMapImage } from "../../core/image.ts";
import type { Json } from "../../core/json.ts";
import { type Limits, overLimit } from "../../core/limits.ts";
import { resolveReference } from "../../core/location.ts";
import { imagesOf } from "../../core/map-images.ts";
import { MapObject, type ObjectTemplate } from "../../core/map-object.ts";
import { infer, Properties, type Property } from "../../core/properties.ts";
import { type OwnFile, retain } from "../../core/retained.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { objectsOf } from "../compare/pairing.ts";
import { same } from "../same.ts";
import { PROPERTY, setValue, UNKNOWN } from "../values.ts";
import { defaultsOf, type ThingKind } from "./value-keys.ts";
import { copyJson, imagesInPatches } from "./write-value.ts";

// oxlint-disable-next-line typescript/no-explicit-any -- value-schemas.ts has checked each shape.
type Checked = any;

/** What reading values needs of the one who applies them. */
export interface ValueSources {
  readonly limits: Limits;
  /** The id that an object of the patch has in the map. */
  objectId(id: number): number;
  /** The pixels of an image that the map has not got. */
  findImage(image: MapImage): ImagePixels | MapImage | undefined;
}

/** A file that only a patch vouches for. As with one that a `.twmap` names, no save ever writes to it. */
export function heldFile(location: string): OwnFile {
  return { location, digest: undefined, state: "held", style: undefined, revision: 0 };
}

/** Makes values for one map. It reads no file: an image or a template is one that the map has, or comes from the patch. */
export class ValueReader {
  readonly #map: TileMap;
  readonly #sources: ValueSources;
  #images: Map<unknown, MapImage[]> | undefined;
  #templates: Map<string, ObjectTemplate> | undefined;

  constructor(map: TileMap, sources: ValueSources) {
    this.#map = map;
    this.#sources = sources;
  }

  /** Notes the map's images now, so that they are found even once what uses them is gone. */
  noteImages(): Map<unknown, MapImage[]> {
    if (!this.#images) {
      this.#images = new Map();
      for (const image of imagesOf(this.#map)) this.#remember(image);
    }
    return this.#images;
  }

  /** The value that some JSON stands for. Null gives the default. */
  value(kind: ThingKind, key: string, json: Json): unknown {
    if (json === null) return defaultsOf(kind).get(key);
    const value: Checked = json;
    if (key.startsWith(PROPERTY)) return this.#property(value, undefined, 1);
    if (key.startsWith(UNKNOWN)) return copyJson(value[0]);
    switch (key) {
      case "image":
        return this.#image(value);
      case "location":
        return this.#locate(value);
      case "link":
        return { location: this.#locate(value.path), layer: value.layer };
      case "template":
        return this.#template(value);
      case "shapes":
        return value.map((shape: Checked) => this.#object(shape));
      case "animation":
        return value.map(({ tile, duration, kept }: Checked) => withKept({ tile, duration }, kept));
      case "wangSets":
        return value.map((set: Checked) => ({
          ...this.#terrain(set, "wangset"),
          type: set.type,
          colors: set.colors.map((each: Checked) => ({
            ...this.#terrain(each, "wangcolor"),
            color: each.color,
            probability: each.probability,
          })),
          tiles: new Map(set.tiles.map(([id, ...marks]: number[]) => [id, marks])),
        }));
      case "points":
        return value.map(([x, y]: number[]) => ({ x, y }));
      default:
        return typeof json === "object" ? copyJson(json) : json;
    }
  }

  #locate(path: string): string {
    const base = this.#map.location;
    return base === undefined || path === "" || path.startsWith("/")
      ? path
      : resolveReference(path, base)[0]!;
  }

  /** `inherited` is the default that a class gives this member. */
  #property(json: Checked, inherited: Property | undefined, depth: number): Property {
    if (typeof json !== "object") return infer(json);
    const { limits } = this.#sources;
    if (depth > limits.depth)
      throw new TilewrightError("limit", `The depth of a property is ${overLimit(limits, "depth")}`);
    const { type, customType, path, kept } = json;
    let { value } = json;
    if (type === "list") value = value.map((item: Checked) => this.#property(item, undefined, depth + 1));
    else if (type === "class") {
      const named = this.#map.customTypes.find((each) => each.type === "class" && each.name === customType);
      const defaults =
        inherited?.type === "class" ? inherited.value : named?.type === "class" ? named.members : undefined;
      value = this.#members(value, defaults, depth + 1);
    } else if (type === "object") value = this.#sources.objectId(Number(value));
    else if (type === "int" || type === "float") value = Number(value);
    const more = {
      ...(customType !== undefined && { customType }),
      ...(type === "file" && { location: path && this.#locate(path) }),
    };
    return withKept({ type, value, ...more }, kept);
  }

  #members(list: Checked, defaults: Properties | undefined, depth: number): Properties {
    const members = new Properties({ propertyDefaults: () => [defaults] });
    for (const [name, member] of list)
      members.setTyped(name, this.#property(member, defaults?.getTyped(name), depth));
    return members;
  }

  #terrain({ name, className, tile, properties, kept }: Checked, use: string): object {
    const defaults = findClass(this.#map.customTypes, className, use)?.members;
    return { name, className, tile, properties: withKept(this.#members(properties, defaults, 1), kept) };
  }

  #image(json: Checked): MapImage {
    const { width, height, path, source, bytes, transparentColor, drawnFrom, stated } = json;
    const { limits } = this.#sources;
    if (Math.max(width, height) > limits.imageSide)
      throw new TilewrightError(
        "limit",
        `A side of an image of ${width}x${height} is ${overLimit(limits, "imageSide")}`,
      );
    const [location, embedded] = [
      path && this.#locate(path),
      bytes === undefined ? undefined : decodeBase64(bytes),
    ];
    const described = { width, height, source, location, embedded, transparentColor, drawnFrom };
    const image: MapImage = {
      ...described,
      stated: stated && { width: stated.width, height: stated.height },
      pixels: undefined,
    };
    const original = imagesInPatches.get(json);
    const isAlike = (other: MapImage): boolean =>
      other.transparentColor === transparentColor &&
      other.location === location &&
      same(other.embedded, embedded);
    const hasName = keyOf(image) !== undefined;
    const known = this.noteImages()
      .get(keyOf(image) ?? original?.pixels)
      ?.find(
        (other) =>
          isAlike(other) &&
          (other.pixels || !original?.pixels) &&
          (!hasName || (other.width === width && other.height === height)),
      );
    if (known) return known;
    const found = original?.pixels ?? this.#sources.findImage(image);
    return this.#remember({ ...image, pixels: found && toMapImage(found).pixels });
  }

  #remember(image: MapImage): MapImage {
    const key = keyOf(image) ?? image.pixels;
    if (key !== undefined && !this.#images!.get(key)?.push(image)) this.#images!.set(key, [image]);
    return image;
  }

  #object({ id = 0, ...values }: Checked): MapObject {
    const object = Object.assign(new MapObject(), { id });
    for (const [key, value] of Object.entries<Json>(values))
      setValue(object, key, this.value("object", key, value));
    return object;
  }

  #template({ path, object, tileset, kept }: Checked): ObjectTemplate {
    const templates = (this.#templates ??= new Map(
      objectsOf(this.#map).flatMap(({ template }) => (template ? [[template.location, template]] : [])),
    ));
    const location = this.#locate(path);
    if (!templates.has(location)) {
      const of = tileset && {
        firstgid: tileset.firstgid,
        location: this.#locate(tileset.path),
        source: tileset.source,
      };
      templates.set(
        location,
        withKept({ location, object: this.#object(object), tileset: of, ownFile: heldFile(location) }, kept),
      );
    }
    return templates.get(location)!;
  }
}

/** What an image is looked up by, unless it has only its pixels. */
function keyOf({ location, source, embedded }: MapImage): unknown {
  return location ?? source ?? embedded?.length;
}

function withKept<T extends object>(record: T, kept: Json | undefined): T {
  return retain(record, kept && (copyJson(kept) as Checked));
}
