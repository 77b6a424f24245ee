import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { TilewrightError } from "../../core/errors.ts";
import { type Limits, overLimit } from "../../core/limits.ts";
import { lineFinder } from "../lines.ts";
import { type Fields, LINE } from "../source.ts";
import "../common-code.ts";

/** An element that we have no meaning for, kept whole. */
interface UnknownElement {
  name: string;
  attributes: Record<string, string>;
  children: (UnknownElement | string)[];
}

/** Puts a child element into its parent's JSON. `convert` gives any element's own JSON. */
type ChildToJson = (parent: Fields, child: XmlElement, convert: (element: XmlElement) => Fields) => void;

const one =
  (key: string): ChildToJson =>
  (parent, child, convert) =>
    (parent[key] = convert(child));
const many =
  (key: string, extra?: Fields): ChildToJson =>
  (parent, child, convert) =>
    append(parent, key, Object.assign(convert(child), extra));
const flag: ChildToJson = (parent, child) => (parent[child.name] = true);
/** For an element such as `<animation>`, which only wraps a list. */
const wrapped =
  (key: string): ChildToJson =>
  (parent, child, convert) => {
    parent[key] ??= [];
    for (const item of elementsOf(child)) append(parent, key, convert(item));
  };
const points: ChildToJson = (parent, child) => {
  const pairs = (child.attributes.points ?? "").split(/\s+/).filter(Boolean);
  parent[child.name] = pairs.map((pair) => {
    const [x, ...rest] = pair.split(",");
    return { x, y: rest.length > 0 ? rest.join() : undefined };
  });
};
const image: ChildToJson = (parent, child) => {
  const { source, width, height, trans, ...rest } = child.attributes;
  const imagedata = elementsOf(child).find(({ name }) => name === "data")?.text;
  const given = { image: source, imagewidth: width, imageheight: height, transparentcolor: trans, imagedata };
  for (const [key, value] of Object.entries(given)) if (value) parent[key] = value;
  if (Object.keys(rest).length > 0) parent.imageAttributes = rest;
};
const data: ChildToJson = (layer, child, convert) => {
  const { encoding = "xml", compression } = child.attributes;
  const cellsOf = (element: XmlElement): unknown =>
    encoding === "xml"
      ? elementsOf(element).map(({ attributes: { gid = "0" } }) =>
          Number.isNaN(Number(gid)) ? gid : Number(gid),
        )
      : element.text;
  const chunks = elementsOf(child).filter(({ name }) => name === "chunk");
  Object.assign(layer, { encoding, compression });
  if (chunks.length > 0)
    layer.chunks = chunks.map((chunk) => Object.assign(convert(chunk), { data: cellsOf(chunk) }));
  else if (child.text.trim() !== "" || elementsOf(child).length > 0) layer.data = cellsOf(child);
};

const properties = wrapped("properties");
const LAYERS = {
  layer: many("layers", { type: "tilelayer" }),
  objectgroup: many("layers", { type: "objectgroup" }),
  imagelayer: many("layers", { type: "imagelayer" }),
  group: many("layers", { type: "group" }),
};
const VALUE = { properties: wrapped("members"), item: many("items") };

/** By parent, then by child: how Tiled's XML maps to its JSON. */
const RULES: Record<string, Record<string, ChildToJson>> = {
  map: { properties, tileset: many("tilesets"), editorsettings: one("editorsettings"), ...LAYERS },
  editorsettings: { chunksize: one("chunksize"), export: one("export") },
  group: { properties, ...LAYERS },
  layer: { properties, data },
  chunk: { tile: () => undefined },
  imagelayer: { properties, image },
  objectgroup: { properties, object: many("objects") },
  object: {
    properties,
    ellipse: flag,
    capsule: flag,
    point: flag,
    polygon: points,
    polyline: points,
    text: (parent, child, convert) => (parent.text = Object.assign(convert(child), { text: child.text })),
  },
  template: { tileset: one("tileset"), object: one("object") },
  tileset: {
    properties,
    image,
    tile: many("tiles"),
    tileoffset: one("tileoffset"),
    grid: one("grid"),
    transformations: one("transformations"),
    editorsettings: one("editorsettings"),
    terraintypes: wrapped("terrains"),
    wangsets: wrapped("wangsets"),
  },
  tile: { properties, image, objectgroup: one("objectgroup"), animation: wrapped("animation") },
  terrain: { properties },
  wangset: {
    properties,
    wangcolor: many("colors"),
    wangcornercolor: many("cornercolors"),
    wangedgecolor: many("edgecolors"),
    wangtile: many("wangtiles"),
  },
  wangcolor: { properties },
  property: VALUE,
  item: VALUE,
  objecttypes: { objecttype: many("objecttypes") },
  objecttype: {
    property: (type, child, convert) =>
      append(type, "properties", Object.assign(convert(child), { value: child.attributes.default })),
  },
};

/** Parses TMX, TSX or TX into the shape of Tiled's JSON, so that one reader serves both. Values stay text. */
export function parseTiledXml(text: string, file: string, limits: Limits): Fields {
  // XML allows nothing before its declaration, but editors and templates leave blank lines there.
  const body = text.trimStart();
  const skipped = text.length - body.length;
  const lineAt = lineFinder(text);

  const convert = (element: XmlElement): Fields => {
    const { name, start } = element;
    const fields: Fields = { ...element.attributes, [LINE]: () => lineAt(skipped + start) };
    const rules = Object.hasOwn(RULES, name) ? RULES[name]! : {};
    const children = elementsOf(element);
    for (const child of children) {
      if (Object.hasOwn(rules, child.name)) rules[child.name]!(fields, child, convert);
      else append(fields, "unknownElements", keep(child));
    }
    // Text of several lines is stored as the element's content.
    if (rules === VALUE && !fields.value && children.length === 0) fields.value = element.text;
    return fields;
  };

  try {
    const root = parseXml(body, { includeOffsets: true }).root!;
    return Object.assign(convert(root), { type: root.name });
  } catch (error) {
    if (error instanceof XmlError) {
      const cause = error.message.replace(/ \(line \d+, column \d+\)[^]*/, "").slice(0, 200);
      const line = lineAt(skipped) + error.line - 1;
      throw new TilewrightError("syntax", `Not valid XML, at column ${error.column}. ${cause}.`, {
        file,
        line,
      });
    }
    // The parser recurses, so absurd nesting overflows the stack; each engine has its own name for that.
    if (error instanceof RangeError || (error instanceof Error && error.name === "InternalError")) {
      throw new TilewrightError("limit", `The depth of its elements is ${overLimit(limits, "depth")}`, {
        file,
      });
    }
    throw error;
  }
}

function elementsOf(element: XmlElement): XmlElement[] {
  return element.children.filter((child) => child instanceof XmlElement);
}

function append(fields: Fields, key: string, item: unknown): void {
  const list = fields[key];
  if (Array.isArray(list)) list.push(item);
  else fields[key] = [item];
}

function keep(element: XmlElement): UnknownElement {
  const children = element.children.map((child) =>
    child instanceof XmlElement ? keep(child) : "text" in child ? child.text : "",
  );
  return { name: element.name, attributes: { ...element.attributes }, children };
}
