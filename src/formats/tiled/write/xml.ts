// From the shape of Tiled's JSON to its XML: the reverse of ../xml.ts.

import type { Point } from "../../../core/geometry.ts";
import { decodeBase64 } from "../../../core/base64.ts";
import { imageTypeOf } from "../../image/type.ts";
import { type Fields, isFields, PACKED, parseJson } from "../../source.ts";
import { isXmlName, isXmlNode, NOT_XML, type XmlNode } from "./xml-printer.ts";

type Children = XmlNode["children"];

/** Makes the children for one key of an element. It may also take other keys, so that they don't become attributes. */
type KeyToXml = (value: unknown, rest: Fields) => Children;

const list = (value: unknown): Fields[] => value as Fields[];
const node = (name: string, children: Children = [], attributes = {}): XmlNode => ({
  name,
  attributes,
  children,
});
const one =
  (name: string): KeyToXml =>
  (value) => [toElement(name, value as Fields)];
const many =
  (name: string): KeyToXml =>
  (value) =>
    list(value).map((item) => toElement(name, item));
const wrapped =
  (wrapper: string, name: string): KeyToXml =>
  (value) => [node(wrapper, many(name)(value, {}))];
const flag =
  (name: string): KeyToXml =>
  () => [node(name)];
const points =
  (name: string): KeyToXml =>
  (value) => [node(name, [], { points: (value as Point[]).map(({ x, y }) => `${x},${y}`).join(" ") })];

const image: KeyToXml = (_value, rest) => {
  const sizeFirst = Object.keys(rest).find((key) => key === "image" || key === "imagewidth") === "imagewidth";
  const [source, data, color, width, height, others] = take(
    rest,
    "image",
    "imagedata",
    "transparentcolor",
    "imagewidth",
    "imageheight",
    "imageAttributes",
  );
  if (source === undefined && data === undefined) return [];
  const trans = typeof color === "string" ? color.replace(/^#/, "") : color;
  const { format = data && imageFormatOf(data as string), ...unknown } = isFields(others) ? others : {};
  const element = toElement("image", {
    ...unknown,
    ...(sizeFirst && { width, height }),
    source,
    trans,
    width,
    height,
    format,
  });
  if (data) element.children.push(node("data", [data as string], { encoding: "base64" }));
  return [element];
};

const data: KeyToXml = (_value, rest) => {
  const [encoding, compression, cells, chunks] = take(rest, "encoding", "compression", "data", "chunks");
  const content = (value: unknown, width: unknown): Children => {
    if (!(value instanceof Uint32Array)) return [`\n   ${value as string}\n  `];
    if (encoding === "xml")
      return Array.from(value, (gid) => node("tile", [], gid ? { gid: String(gid) } : {}));
    const rows: string[] = [];
    for (let at = 0; at < value.length; at += width as number)
      rows.push(value.subarray(at, at + (width as number)).join());
    return [`\n${rows.join(",\n")}\n`];
  };
  const children = chunks
    ? list(chunks).map(({ data: each, ...box }) => ({
        ...toElement("chunk", box),
        children: content(each, box.width),
      }))
    : content(cells, rest.width);
  return [
    { ...toElement("data", { encoding: encoding === "xml" ? undefined : encoding, compression }), children },
  ];
};

const LAYER_NAMES: Record<string, string> = { tilelayer: "layer" };
const layers: KeyToXml = (value) =>
  list(value).map(({ type, ...layer }) => toElement(LAYER_NAMES[type as string] ?? (type as string), layer));
const properties = wrapped("properties", "property");
const settings =
  (name: string): KeyToXml =>
  (value, rest) => {
    if (isFields(value)) return one(name)(value, rest);
    rest[name] = [value];
    return [];
  };
const VALUE: Record<string, KeyToXml> = {
  members: properties,
  items: many("item"),
  value(value, rest) {
    // Tiled passes over content that is only white space.
    if (typeof value === "string" && value.includes("\n") && value.trim() !== "") return [value];
    rest.value = typeof value === "boolean" ? String(value) : value;
    return [];
  },
};

/** By element, then by key, in the order in which Tiled writes the children. `always` runs whatever keys there are. */
const RULES: Record<string, Record<string, KeyToXml> & { always?: KeyToXml }> = {
  map: { editorsettings: settings("editorsettings"), properties, tilesets: many("tileset"), layers },
  editorsettings: { chunksize: settings("chunksize"), export: settings("export") },
  layer: { properties, always: data },
  objectgroup: { properties, objects: many("object") },
  imagelayer: { always: image, properties },
  group: { properties, layers },
  object: {
    properties,
    ellipse: flag("ellipse"),
    capsule: flag("capsule"),
    point: flag("point"),
    polygon: points("polygon"),
    polyline: points("polyline"),
    text: one("text"),
  },
  text: { text: (value) => [value as string] },
  template: { tileset: one("tileset"), object: one("object") },
  tileset: {
    editorsettings: settings("editorsettings"),
    tileoffset: one("tileoffset"),
    grid: one("grid"),
    transformations: one("transformations"),
    properties,
    always: image,
    tiles: many("tile"),
    wangsets: wrapped("wangsets", "wangset"),
  },
  tile: {
    properties,
    always: image,
    objectgroup: one("objectgroup"),
    animation: wrapped("animation", "frame"),
  },
  wangset: {
    colors: many("wangcolor"),
    wangtiles: (value) =>
      list(value).map(({ tileid, wangid }) =>
        toElement("wangtile", { tileid, wangid: (wangid as number[]).join() }),
      ),
    properties,
  },
  wangcolor: { properties },
  property: VALUE,
  item: VALUE,
};

/** Turns the description of a file into its root element. */
export function toDocument(name: string, fields: Fields): XmlNode {
  return withBoundNames(toElement(name, fields), ["xml", "xmlns"]);
}

/** Tiled refuses a file in which a name such as `game:spawn` has a prefix that no `xmlns` declares. */
function withBoundNames(element: XmlNode, outer: readonly string[]): XmlNode {
  const { attributes, children } = element;
  const prefixed = Object.keys(attributes).filter((key) => key.includes(":"));
  const declared = prefixed
    .filter((key) => key.startsWith("xmlns:"))
    .map((key) => key.slice("xmlns:".length));
  const bound = declared.length > 0 ? [...outer, ...declared] : outer;
  const unbound = prefixed.filter((key) => !bound.includes(/^([^:]+):[\p{L}_][^:]*$/u.exec(key)?.[1] ?? ":"));
  if (unbound.length > 0) {
    const packed = Object.fromEntries(unbound.map((key) => [key, attributes[key]]));
    for (const key of unbound) delete attributes[key];
    attributes[PACKED] = escapeJson(
      JSON.stringify({ ...(parseJson(attributes[PACKED] ?? "") as Fields), ...packed }),
    );
  }
  for (const child of children) if (typeof child !== "string") withBoundNames(child, bound);
  return element;
}

/** Turns a description into an element. Keys that stand for no child become attributes, in their order. */
function toElement(name: string, fields: Fields): XmlNode {
  const rest = { ...fields };
  // A reference to a tileset's file has no children, whatever else was read beside it.
  const rules = name === "tileset" && "source" in fields ? {} : (RULES[name] ?? {});
  const children = Object.entries(rules).flatMap(([key, rule]) => {
    if (key === "always") return rule(undefined, rest);
    const [value] = take(rest, key);
    return value === undefined ? [] : rule(value, rest);
  });
  if (Array.isArray(rest.unknownElements) && rest.unknownElements.every(isXmlNode))
    children.push(...structuredClone(take(rest, "unknownElements")[0] as XmlNode[]));

  const given = Object.entries(rest).filter(([, value]) => value !== undefined);
  const fits = ([key, value]: [string, unknown]): boolean => typeof value !== "object" && isXmlName(key);
  const attributes = given
    .filter(fits)
    .map(([key, value]) => [key, String(typeof value === "boolean" ? Number(value) : value)]);
  const others = given.filter((entry) => !fits(entry));
  if (others.length > 0) attributes.push([PACKED, escapeJson(JSON.stringify(Object.fromEntries(others)))]);
  return node(name, children, Object.fromEntries(attributes) as object);
}

function take(fields: Fields, ...keys: string[]): unknown[] {
  return keys.map((key) => {
    const value = fields[key];
    // Not deleted, so that a rule which puts it back keeps its place.
    if (key in fields) fields[key] = undefined;
    return value;
  });
}

function escapeJson(json: string): string {
  return json.replace(NOT_XML, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Tiled needs to be told what kind of file an embedded image is. */
function imageFormatOf(base64: string): string {
  const type = imageTypeOf(decodeBase64(base64.slice(0, 16)) ?? new Uint8Array()) ?? "svg";
  return type === "jpeg" ? "jpg" : type;
}
