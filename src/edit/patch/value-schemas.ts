// What each value in a patch must look like. A message says what was expected.

import * as v from "valibot";
import { BLEND_MODES } from "../../core/layer.ts";
import { OBJECT_SHAPES } from "../../core/map-object.ts";
import { OBJECT_ALIGNMENTS } from "../../core/tileset.ts";
import { OVERRIDES } from "../instances.ts";
import { nameOf, OVERRIDE, PROPERTY, UNKNOWN } from "../values.ts";
import { TILE_NAME } from "./tile-names.ts";
import { defaultsOf, type ThingKind } from "./value-keys.ts";

type Schema = v.GenericSchema;

/** A whole number in a range, with both ends included. */
export function whole(min: number, max: number): v.GenericSchema<number> {
  return v.custom<number>(
    (value) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max,
    `a whole number from ${min} to ${max}`,
  );
}

/** A list of exactly these. */
export function tuple(what: string, ...items: Schema[]): Schema {
  return v.pipe(
    v.custom((value) => Array.isArray(value) && value.length === items.length, what),
    v.strictTuple(items, what) as Schema,
  );
}

const isRecord = (value: unknown): boolean =>
  typeof value === "object" && value !== null && !Array.isArray(value);
/** Any object that is no list. */
export const anyRecord = v.custom<Record<string, unknown>>(isRecord, "an object");
const record = (required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema =>
  v.pipe(
    anyRecord,
    v.looseObject(
      {
        ...required,
        ...Object.fromEntries(Object.entries(optional).map(([key, schema]) => [key, v.optional(schema)])),
      },
      "given",
    ),
  );
const list = (item: Schema): Schema => v.array(item, "a list");
const choice = (...options: readonly string[]): Schema =>
  v.picklist(options, `one of: ${options.join(", ")}`);
const text = v.string("text");
const number = v.number("a number");
const flag = v.boolean("true or false");
const count = whole(0, 2 ** 28);
const localId = whole(-1, 2 ** 28);
const color = v.pipe(
  text,
  v.regex(/^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i, 'a colour such as "#rrggbb"'),
);
const kept = anyRecord;
/** The name of a tile. */
export const tileName = v.pipe(v.string("a tile"), v.regex(TILE_NAME, 'a tile such as "village:3,1"'));

function marksAreTerrains(set: unknown): boolean {
  const { colors, tiles } = set as { colors: unknown[]; tiles: number[][] };
  return tiles.every(([, ...marks]) => marks.every((mark) => mark <= colors.length));
}

const members: Schema = list(
  tuple(
    "a name and a property",
    text,
    v.lazy(() => property),
  ),
);
const anyNumber = v.union([number, v.picklist(["NaN", "Infinity", "-Infinity"])], "a number");
const PROPERTY_VALUES: Record<string, Schema> = {
  string: text,
  color: text,
  file: text,
  int: anyNumber,
  float: anyNumber,
  object: anyNumber,
  bool: flag,
  list: list(v.lazy(() => property)),
  class: members,
};
const TYPED = new Map(
  Object.entries(PROPERTY_VALUES).map(([type, value]) => [
    type,
    record({ value }, { customType: text, path: text, kept }),
  ]),
);
const untyped = record({ type: choice(...TYPED.keys()) });
const plain = v.union([text, number, flag], "a property's value");
const property: Schema = v.lazy((input) =>
  isRecord(input) ? (TYPED.get((input as { type: string }).type) ?? untyped) : plain,
);

/** An object that is in no map, whose gid is a plain number. */
const looseObject: Schema = v.lazy((input) => {
  const schemaOf = (key: string): Schema =>
    key === "id"
      ? whole(0, 2 ** 53)
      : key === "gid"
        ? whole(0, 2 ** 32 - 1)
        : (valueSchema("object", key) ?? v.never("left out"));
  return record(Object.fromEntries(Object.keys(input ?? {}).map((key) => [key, schemaOf(key)])));
});
const terrain = { name: text, className: text, tile: localId, properties: members };

const FIELDS: Record<string, Schema> = {
  blendMode: choice(...BLEND_MODES),
  drawOrder: choice("topdown", "index"),
  shape: choice(...OBJECT_SHAPES),
  objectAlignment: choice(...OBJECT_ALIGNMENTS),
  renderSize: choice("tile", "grid"),
  fillMode: choice("stretch", "preserve-aspect-fit"),
  backgroundColor: color,
  tint: color,
  flashColor: color,
  color,
  gid: tileName,
  location: text,
  firstgid: whole(1, 2 ** 28 - 1),
  ...Object.fromEntries(
    ["tileWidth", "tileHeight", "margin", "spacing", "columns"].map((field) => [field, count]),
  ),
  tileOrder: list(count),
  points: list(tuple("an x and a y", number, number)),
  text: record(
    { text },
    {
      ...Object.fromEntries(
        ["wrap", "bold", "italic", "underline", "strikeout", "kerning"].map((field) => [field, flag]),
      ),
      fontFamily: text,
      fontSize: number,
      color: text,
      align: choice("left", "center", "right", "justify"),
      verticalAlign: choice("top", "center", "bottom"),
    },
  ),
  image: record(
    { width: count, height: count },
    {
      path: text,
      source: text,
      bytes: v.pipe(
        text,
        v.check((bytes) => bytes.length % 4 === 0 && /^[\d+/A-Za-z]*={0,2}$/.test(bytes), "base64"),
      ),
      transparentColor: color,
      drawnFrom: choice("map", "aseprite", "aseprite-frames"),
      stated: record({}, { width: number, height: number }),
    },
  ),
  imageRect: record({ x: number, y: number, width: number, height: number }),
  link: record({ path: text }, { layer: text }),
  template: record(
    { path: text, object: looseObject },
    { tileset: record({ firstgid: count, path: text, source: text }), kept },
  ),
  shapes: list(looseObject),
  animation: v.pipe(
    v.array(
      record({ tile: count, duration: v.pipe(number, v.minValue(0, "0 or more")) }, { kept }),
      "a list",
    ),
    v.nonEmpty("at least one frame"),
  ),
  grid: record({ orientation: choice("orthogonal", "isometric"), width: number, height: number }),
  transformations: record(
    {},
    { flipHorizontal: flag, flipVertical: flag, rotate: flag, preferUntransformed: flag },
  ),
  wangSets: list(
    v.pipe(
      record(
        {
          ...terrain,
          type: choice("corner", "edge", "mixed"),
          colors: list(record({ ...terrain, probability: number }, { color: text, kept })),
          tiles: list(tuple("a tile's id and eight marks", ...Array.from({ length: 9 }, () => count))),
        },
        { kept },
      ),
      v.check(marksAreTerrains, "a set whose tiles are marked only with its own terrains"),
    ),
  ),
};

const BY_TYPE: Record<string, Schema> = { string: text, number, boolean: flag };
/** Any JSON, in a list of its own so that null is a value too. */
const wrapped = tuple("a list of one value", v.unknown());

/** What a value other than null must be, or undefined if that kind of thing has no such value. */
export function valueSchema(kind: ThingKind, key: string): Schema | undefined {
  if (key.startsWith(PROPERTY)) return property;
  if (key.startsWith(UNKNOWN)) return wrapped;
  if (key.startsWith(OVERRIDE))
    return kind === "object" && Object.hasOwn(OVERRIDES, nameOf(key)) ? v.literal(true, "true") : undefined;
  const defaults = defaultsOf(kind);
  if (!defaults.has(key)) return undefined;
  if (kind === "map" && (key === "width" || key === "height")) return whole(0, 2 ** 29);
  return FIELDS[key] ?? BY_TYPE[typeof defaults.get(key)];
}
