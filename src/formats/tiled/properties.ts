import * as v from "valibot";
import type { ClassType } from "../../core/custom-types.ts";
import { quote } from "../../core/errors.ts";
import { Properties, type Property } from "../../core/properties.ts";
import { retain } from "../../core/retained.ts";
import { boolean, maybe, number, readElsewhere, text } from "../scalars.ts";
import { isFields, type Source } from "../source.ts";
import { readColor } from "./color.ts";

/** Finds a class of the project by name. `at` is where the name is used. */
export type ClassLookup = (name: string, at: Source) => ClassType | undefined;

/** What is known of a value's type before it is read: from beside it, or from its class's member. */
interface Declared {
  readonly type?: string | undefined;
  readonly customType?: string | undefined;
  /** The member's default. */
  readonly value?: Property["value"];
}

// Project files spell it propertyType.
const TYPED = v.object({ type: maybe(text), propertytype: maybe(text), propertyType: maybe(text) });

/** The keys of a property, or of an item of a list. */
export const PROPERTY = v.object({ ...TYPED.entries, ...readElsewhere("name", "value", "members", "items") });

/** Tiled's types of property. */
const TYPES = /^(?:string|int|float|bool|color|file|object|class|list)$/;

/** Reads a list of properties, or the object that stood for one before Tiled 1.2, with its separate types. */
export function readProperties(
  list: Source,
  into: Properties,
  classes: ClassLookup,
  oldTypes?: Source,
): void {
  if (list.absent) return;
  if (isFields(list.value)) {
    for (const [name, value] of list.members()) {
      into.setTyped(name, readValue(value, { type: oldTypes?.at(name).parse(maybe(text)) }, classes, 1));
    }
    return;
  }
  for (const item of list.items()) {
    const property = readTyped(item, undefined, classes, 1);
    into.setTyped(item.at("name").parse(text), property);
  }
}

/** Reads the properties of a map, layer, object or the like. */
export function readOwnProperties(owner: Source, into: Properties, classes: ClassLookup): void {
  if (owner.get("properties"))
    readProperties(owner.at("properties"), into, classes, owner.at("propertytypes"));
}

/** Reads a value that has its type beside it: a property, or an item of a list. */
function readTyped(
  source: Source,
  member: Property | undefined,
  classes: ClassLookup,
  depth: number,
): Property {
  const { type, propertytype, propertyType } = source.parse(TYPED);
  const declared = {
    ...member,
    type: type || member?.type,
    customType: propertytype || propertyType || member?.customType,
  };
  // In XML, the contents of a class or a list are child elements.
  const key = source.get("members") ? "members" : source.get("items") ? "items" : "value";
  const unread = type && !TYPES.test(type) ? { ...source.unread(PROPERTY), type } : source.unread(PROPERTY);
  return retain(readValue(source.at(key), declared, classes, depth), unread);
}

function readValue(source: Source, declared: Declared, classes: ClassLookup, depth: number): Property {
  source.checkDepth(depth, "this property");
  const type = declared.type ?? typeOfValue(source.value);
  const named = declared.customType ? { customType: declared.customType } : {};
  const blank = source.absent || (typeof source.value === "string" && source.value.trim() === "");

  switch (type) {
    case "class":
      return {
        type,
        ...named,
        value: readClass(
          blank ? undefined : source,
          classDefaults(source, declared, classes),
          classes,
          depth,
        ),
      };
    case "list":
      return {
        type,
        ...named,
        value: blank ? [] : source.items().map((item) => readItem(item, classes, depth + 1)),
      };
    case "bool":
      return blank
        ? { type, ...named, value: false }
        : orText(source, type, boolean, (value) => ({ type, ...named, value }));
    case "int":
    case "float":
    case "object":
      return blank
        ? { type, ...named, value: 0 }
        : orText(source, type, number, (value) => ({ type, ...named, value }));
    case "color":
      return { type, ...named, value: readColor(source) ?? "" };
    case "file": {
      const value = source.parse(maybe(text)) ?? "";
      return {
        type,
        ...named,
        value,
        location: value ? source.context.locate(value, { file: source.file }) : undefined,
      };
    }
    default:
      if (type !== "string")
        source.warn("unsupported", `Property type ${quote(type)} is unknown, so its value is kept as it is.`);
      if (typeof source.value === "object" && !source.absent) return readValue(source, {}, classes, depth);
      return { type: "string", ...named, value: source.parse(maybe(text)) ?? "" };
  }
}

/** Tiled opens a file whose value does not fit its type, so we do too, and keep what the author wrote. */
function orText<T>(
  source: Source,
  type: string,
  schema: v.GenericSchema<unknown, T>,
  make: (value: T) => Property,
): Property {
  const result = v.safeParse(schema, source.value);
  if (result.success) return make(result.output);
  const value = source.parse(text);
  source.warn("invalid", `${quote(value)} does not fit a property of type ${type}, so it is kept as text.`);
  return { type: "string", value };
}

function readItem(item: Source, classes: ClassLookup, depth: number): Property {
  return isFields(item.value)
    ? readTyped(item, undefined, classes, depth)
    : readValue(item, {}, classes, depth);
}

function classDefaults(
  source: Source,
  { value, customType }: Declared,
  classes: ClassLookup,
): Properties | undefined {
  if (value instanceof Properties) return value;
  return customType ? classes(customType, source)?.members : undefined;
}

/** Files hold only the members that differ from the class's defaults; JSON leaves out their types too. */
function readClass(
  source: Source | undefined,
  defaults: Properties | undefined,
  classes: ClassLookup,
  depth: number,
): Properties {
  const members = new Properties({ propertyDefaults: () => [defaults] });
  if (Array.isArray(source?.value)) {
    for (const item of source.items()) {
      const name = item.at("name").parse(text);
      members.setTyped(name, readTyped(item, defaults?.getTyped(name), classes, depth + 1));
    }
  } else {
    for (const [name, value] of source?.members() ?? []) {
      members.setTyped(name, readValue(value, defaults?.getTyped(name) ?? {}, classes, depth + 1));
    }
  }
  return members;
}

function typeOfValue(value: unknown): Property["type"] {
  if (typeof value === "boolean") return "bool";
  if (typeof value === "number") return Number.isInteger(value) ? "int" : "float";
  return Array.isArray(value) ? "list" : isFields(value) ? "class" : "string";
}
