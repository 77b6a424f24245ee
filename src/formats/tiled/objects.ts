import type { LayerOptions } from "../../core/layer.ts";
import {
  MapObject,
  type MapObjectOptions,
  type ObjectTemplate,
  type ObjectText,
} from "../../core/map-object.ts";
import { ObjectLayer } from "../../core/object-layer.ts";
import { retain } from "../../core/retained.ts";
import { boolean, count, gid, maybe, number, readElsewhere, text, numberOf } from "../scalars.ts";
import { type Parsed, type Scalar, schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import { readColorInto } from "./color.ts";
import { readOwnProperties } from "./properties.ts";
import { followChain, ownFileOf, type TiledReading } from "./reading.ts";
import "../common-code.ts";

export { finishTileObjects } from "./tile-objects.ts";

// Tiled writes "nan" and "inf" for an object that was scaled from nothing, and still opens the map.
const coordinate: Scalar<number> = (value) => (isNotFinite(value) ? 0 : number(value));

/** Whether a value is Tiled's word for a number that is not finite. */
export function isNotFinite(value: unknown): boolean {
  return typeof value === "string" && /^-?(?:nan|inf)$/.test(value);
}

/** The keys of an object. */
export const OBJECT = schemaOf({
  id: maybe(count),
  name: maybe(text),
  // Tiled 1.9 says class; the versions before and after it say type.
  type: maybe(text),
  class: maybe(text),
  x: maybe(coordinate),
  y: maybe(coordinate),
  width: maybe(coordinate),
  height: maybe(coordinate),
  rotation: maybe(coordinate),
  opacity: maybe(number),
  visible: maybe(boolean),
  gid: maybe(gid),
  ellipse: maybe(boolean),
  capsule: maybe(boolean),
  point: maybe(boolean),
  template: maybe(text),
  ...readElsewhere("polygon", "polyline", "text", "properties", "propertytypes", "inheritsgid"),
});

/** The keys of a template's file. */
export const TEMPLATE = schemaOf(readElsewhere("type", "tileset", "object"));

const NUMBERS = ["x", "y", "width", "height", "rotation"] as const;

const POINT = schemaOf({ y: coordinate, x: coordinate });

/** The keys of an object's text. */
export const TEXT = schemaOf({
  text: maybe(text),
  fontfamily: maybe(text),
  pixelsize: maybe(number),
  wrap: maybe(boolean),
  bold: maybe(boolean),
  italic: maybe(boolean),
  underline: maybe(boolean),
  strikeout: maybe(boolean),
  kerning: maybe(boolean),
  ...readElsewhere("color", "halign", "valign"),
});

/** Reads an object layer, whose keys that any layer has are read already. */
export async function readObjectLayer(
  source: Source,
  name: string,
  options: LayerOptions,
  reading: TiledReading,
): Promise<ObjectLayer> {
  const drawOrder = source.choice("draworder", ["topdown", "index"]);
  const layer = readColorInto(source.at("color"), new ObjectLayer(name, { ...options, drawOrder }), "color");
  for (const object of await readObjects(source, reading)) layer.addObject(object);
  return layer;
}

/**
 * Reads the objects of an object layer, or a tile's collision shapes. An object that takes its tile from a
 * template is left with gid 0, since the template's gid counts in the template's own tileset.
 */
export async function readObjects(layer: Source, reading: TiledReading): Promise<MapObject[]> {
  const list = layer.at("objects");
  const references = new Map<unknown, Source>();
  list.map((source) => {
    const path = source.get("template");
    if (path && !references.has(path)) references.set(path, source.at("template"));
  });
  const loaded = Array.from(
    references,
    async ([path, at]) => [path, await loadTemplate(at, reading)] as const,
  );
  const templates = new Map(await Promise.all(loaded));
  return list.map((source) => readObject(source, templates.get(source.get("template")), reading));
}

async function loadTemplate(reference: Source, reading: TiledReading): Promise<ObjectTemplate | undefined> {
  const chain = await followChain(reference, "template", (file) => file.at("object").at("template"));
  let base: ObjectTemplate | undefined;
  for (const file of chain.toReversed()) {
    let template = reading.templates.get(file);
    if (!template) {
      template = {
        location: file.origin ?? file.file,
        object: readObject(file.at("object"), base, reading),
        tileset: tilesetOfTemplate(file.at("tileset")),
        ownFile: ownFileOf(file),
      };
      retain(template, file.unread(TEMPLATE));
      reading.templates.set(file, template);
      if (template.object.gid !== 0) reading.templateTilesets.set(template, file.at("tileset"));
    }
    await file.root.pending;
    base = template;
  }
  return base;
}

function tilesetOfTemplate(entry: Source): ObjectTemplate["tileset"] {
  const [firstgid, source] = [numberOf(entry.get("firstgid")), entry.get("source")];
  if (typeof source !== "string" || !(firstgid > 0)) return undefined;
  return { firstgid, source, location: entry.context.locate(source, entry.place) };
}

function readObject(source: Source, template: ObjectTemplate | undefined, reading: TiledReading): MapObject {
  const fields = source.parse(OBJECT);
  const base = template?.object;
  // As in Tiled, an instance overrides its template's size as a whole, and only with one that has an area.
  const sized = !base || (fields.width! > 0 && fields.height! > 0);
  const { width, height } = sized ? fields : base;
  const isIgnored = (key: string): boolean => !sized && (key === "width" || key === "height");
  for (const key of NUMBERS) {
    const value = fields[key];
    if (value === 0 ? isNotFinite(source.get(key)) : value && isIgnored(key)) source.at(key).keep();
  }
  const words = source.at("text");
  const outline = readShape(source, fields, words) ?? base;
  // Field by field, which for a long list is far quicker than options are. Undefined leaves the default.
  const object = new MapObject();
  object.name = (fields.name || base?.name)!;
  object.className = (fields.class || fields.type || base?.className)!;
  object.x = fields.x!;
  object.y = fields.y!;
  object.width = width!;
  object.height = height!;
  object.rotation = (fields.rotation ?? base?.rotation)!;
  object.opacity = (fields.opacity ?? base?.opacity)!;
  object.visible = (fields.visible ?? base?.visible)!;
  object.gid = fields.gid!;
  object.shape = outline?.shape ?? "rectangle";
  if (outline?.points) object.points = outline.points;
  object.text = outline?.text;
  Object.assign(object, { id: fields.id ?? 0, template });
  object.retained = source.unread(OBJECT);
  // Here, since an edit makes a new text.
  const ofText = object.text && words.value && words.unread(TEXT);
  if (ofText) object.retained = { ...object.retained, text: ofText };
  if (template) {
    const inherited = source.get("inheritsgid") ? "gid" : "";
    object.overrides = Object.keys(source.value as object).filter(
      (key) => key !== inherited && source.get(key) !== "" && !isIgnored(key),
    );
  }
  readOwnProperties(source, object.properties, reading.classes, (additions) =>
    additions.readObjectAdditions(object),
  );
  if (fields.gid && object.properties.has("ldtk:tileRenderMode"))
    source.waitFor(import("../ldtk/fitted-objects.ts").then((code) => code.drawFittedObjects()));
  return object;
}

function readShape(
  source: Source,
  fields: Parsed<typeof OBJECT>,
  words: Source,
): Pick<MapObjectOptions, "shape" | "points" | "text"> | undefined {
  if (fields.gid) return { shape: "tile" };
  if (words.value) return { shape: "text", text: readText(words) };
  for (const shape of ["point", "capsule", "ellipse"] as const) if (fields[shape]) return { shape };
  for (const shape of ["polyline", "polygon"] as const) {
    if (!source.get(shape)) continue;
    const list = source.at(shape);
    const points = list.items().map((point) => {
      if (isNotFinite(point.get("x")) || isNotFinite(point.get("y"))) list.keep();
      const { x, y } = point.parse(POINT);
      return { x, y };
    });
    return { shape, points };
  }
  return fields.template ? undefined : { shape: "rectangle" };
}

function readText(source: Source): ObjectText {
  const {
    text: words = "",
    fontfamily,
    pixelsize,
    wrap,
    bold,
    italic,
    underline,
    strikeout,
    kerning,
  } = source.parse(TEXT);
  const fontSize = pixelsize! > 0 ? pixelsize : undefined;
  if (!fontSize) source.at("pixelsize").keep();
  const read: ObjectText = {
    text: words,
    fontFamily: fontfamily,
    fontSize,
    color: undefined,
    align: source.choice("halign", ["left", "center", "right", "justify"]),
    verticalAlign: source.choice("valign", ["top", "center", "bottom"]),
    wrap,
    bold,
    italic,
    underline,
    strikeout,
    kerning,
  };
  return readColorInto(source.at("color"), read, "color");
}
