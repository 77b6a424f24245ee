import { quote } from "../../core/errors.ts";
import type { Point, Rect } from "../../core/geometry.ts";
import { infer, Properties, type Property, type PropertyValues } from "../../core/properties.ts";
import { boolean, integer, maybe, number, text } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import { foreign } from "../tiled/foreign-types.ts";
import { findDefinition } from "./definitions.ts";
import { color, length, position, readFour } from "./scalars.ts";

const FIELD = schemaOf({ __identifier: text, __type: text });
const POINT = schemaOf({ cx: position, cy: position });
const RECT = schemaOf({ w: length, h: length, x: integer, y: integer });
const REFERENCE = schemaOf({
  entityIid: text,
  layerIid: maybe(text),
  levelIid: maybe(text),
  worldIid: maybe(text),
});

/** What the values of fields are read against. */
export interface FieldScope {
  readonly project: Source;
  /** The ids of the level's objects, by iid. */
  readonly ids: ReadonlyMap<string, number>;
  /** The size and offset of the grid in which points count. */
  readonly grid: number;
  readonly origin: Point;
}

/** A rectangle of one of the project's tilesets. */
export interface TileRect extends Readonly<Rect> {
  /** Its entry in `defs.tilesets`; undefined if that has been deleted. */
  readonly tileset: Source | undefined;
}

/** Stands in a list for a null, so that the other items keep their places. */
const UNSET: Property = { type: "string", value: "" };

/**
 * Sets the fields of a level or an entity as properties. One that is null is left unset. A file path starts from the
 * project. A point has the cell of its layer, and that cell's middle in the map's pixels.
 */
export function readFields(owner: Source, into: Properties, scope: FieldScope): void {
  for (const field of owner.at("fieldInstances").items()) {
    const { __identifier: name, __type: declared } = field.parse(FIELD);
    const itemType = /^Array<(.*)>$/.exec(declared)?.[1];
    const read = readerOf(itemType ?? declared, scope);
    const value = field.at("__value");
    if (!read) {
      field
        .at("__type")
        .warn(
          "unsupported",
          `Field ${quote(name)} has the unknown type ${quote(declared)}, so it is left out.`,
        );
    } else if (itemType !== undefined) {
      into.setTyped(
        name,
        foreign({ type: "list", value: value.items().map((item) => (item.absent ? UNSET : read(item))) }),
      );
    } else if (!value.absent) {
      into.setTyped(name, foreign(read(value)));
    }
  }
}

/** Reads a tile as a field or an entity names one. Before LDtk 1.0 its rectangle is a list. */
export function readTileRect(project: Source, source: Source): TileRect {
  const old = source.at("srcRect");
  const rect = old.absent ? source.parse(RECT) : undefined;
  const [x, y, width, height] = rect ? [rect.x, rect.y, rect.w, rect.h] : readFour(old, length);
  return { tileset: findDefinition(project, "tilesets", source.at("tilesetUid")), x, y, width, height };
}

/** A tile's rectangle as a property. */
export function tileProperty({ tileset, ...rect }: TileRect): Property {
  return foreign(record("Tile", { tileset: tileset?.at("identifier").parse(text) ?? "", ...rect }));
}

function readerOf(type: string, scope: FieldScope): ((value: Source) => Property) | undefined {
  const customType = /^(?:Local|Extern)Enum\.(.*)$/.exec(type)?.[1];
  if (customType !== undefined) return (value) => ({ type: "string", value: value.parse(text), customType });
  switch (type) {
    case "Int":
      return (value) => infer(value.parse(integer));
    case "Float":
      return (value) => ({ type: "float", value: value.parse(number) });
    case "Bool":
      return (value) => ({ type: "bool", value: value.parse(boolean) });
    case "String":
    case "Multilines":
      return (value) => ({ type: "string", value: value.parse(text) });
    case "Color":
      return (value) => ({ type: "color", value: value.parse(color).toLowerCase() });
    case "FilePath":
      return (value) => readPath(value, scope);
    case "Point":
      return (value) => readPoint(value, scope);
    case "Tile":
      return (value) => tileProperty(readTileRect(scope.project, value));
    case "EntityRef":
      return (value) => readReference(value, scope);
    default:
      return undefined;
  }
}

function readPath(source: Source, { project }: FieldScope): Property {
  const value = source.parse(text);
  return { type: "file", value, location: value ? project.context.locate(value, project.place) : undefined };
}

function readPoint(source: Source, { grid, origin }: FieldScope): Property {
  const { cx, cy } = source.parse(POINT);
  return record("Point", { cx, cy, x: origin.x + (cx + 0.5) * grid, y: origin.y + (cy + 0.5) * grid });
}

function readReference(source: Source, { ids }: FieldScope): Property {
  const { entityIid, layerIid = "", levelIid = "", worldIid = "" } = source.parse(REFERENCE);
  const reference = record("EntityRef", { entityIid, layerIid, levelIid, worldIid });
  reference.value.setTyped("object", { type: "object", value: ids.get(entityIid) ?? 0 });
  return reference;
}

function record(customType: string, members: PropertyValues): Extract<Property, { type: "class" }> {
  return { type: "class", customType, value: new Properties(undefined, members) };
}
