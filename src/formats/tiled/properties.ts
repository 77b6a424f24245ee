import type { ClassType } from "../../core/custom-types.ts";
import { quote } from "../../core/errors.ts";
import { infer, Properties, type Property } from "../../core/properties.ts";
import { retain, retainedOf } from "../../core/retained.ts";
import { boolean, maybe, number, readElsewhere, text } from "../scalars.ts";
import { Mismatch, schemaOf } from "../schema.ts";
import { AS_READ, isFields, PREFIX, type Source } from "../source.ts";
import { readColorInto } from "./color.ts";

/** Finds a class of the project by name. `at` is where the name is used. */
export type ClassLookup = (name: string, at: Source) => ClassType | undefined;

/** What is known of a value's type before it is read: from beside it, or from its class's member. */
interface Declared {
  readonly type?: string | undefined;
  readonly customType?: string | undefined;
  /** The member's default. */
  readonly value?: Property["value"];
  /** In JSON, for a class: a list that gives the types of its members. */
  readonly memberTypes?: Source | undefined;
}

// Project files spell it propertyType.
const TYPED = schemaOf({ type: maybe(text), propertytype: maybe(text), propertyType: maybe(text) });

/** The keys of a property, or of an item of a list. */
export const PROPERTY = schemaOf({
  ...TYPED.entries,
  ...readElsewhere("name", "value", "members", "membertypes", "items"),
});

/** Tiled's types of property. */
export const TYPES = /^(?:string|int|float|bool|color|file|object|class|list)$/;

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
    if (isPlain(item.value)) {
      into.setTyped(item.value.name, { type: item.value.type, value: item.value.value } as Property);
    } else {
      const property = readTyped(item, undefined, classes, 1);
      into.setTyped(item.at("name").parse(text), property);
    }
  }
}

/** Whether a property is, like most, just a name and a value of the type that it suggests. */
function isPlain(item: unknown): item is { name: string } & Property {
  if (!isFields(item) || typeof item.name !== "string" || Object.keys(item).length !== 3) return false;
  const { type, value } = item;
  return (
    (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) &&
    type === infer(value as string).type
  );
}

/** What reads the properties that hold what Tiled lacks. Most files have none, so it is fetched when one does. */
type AdditionsReader = typeof import("./additions.ts");

/** Reads the properties of a map, layer, object or the like. If any is one of our additions, `takeIn` is called later. */
export function readOwnProperties(
  owner: Source,
  into: Properties,
  classes: ClassLookup,
  takeIn?: (additions: AdditionsReader) => unknown,
): void {
  if (!owner.get("properties")) return;
  readProperties(owner.at("properties"), into, classes, owner.at("propertytypes"));
  if (!takeIn) return;
  for (const [name] of into.own()) if (name.startsWith(PREFIX)) return withAdditions(owner, takeIn);
}

/** Fetches the reader of additions for a job, for which the reading of a file waits. */
export function withAdditions(source: Source, job: (additions: AdditionsReader) => unknown): void {
  source.waitFor(import("./additions.ts").then(job));
}

/** Reads a value that has its type beside it: a property, or an item of a list. A member's `value` may lie apart. */
function readTyped(
  source: Source,
  member: Property | undefined,
  classes: ClassLookup,
  depth: number,
  value?: Source,
): Property {
  const { type, propertytype, propertyType } = source.parse(TYPED);
  const hasMembers = Boolean(source.get("members"));
  const declared = {
    value: member?.value,
    type: type || member?.type,
    customType: propertytype || propertyType || member?.customType,
    // The first release wrote them as `members`, with copies of their values.
    memberTypes: source.at(hasMembers ? "members" : "membertypes"),
  };
  // In XML, the contents of a class or a list are child elements.
  const inMembers = hasMembers && !isFields((value ?? source.at("value")).value);
  value ??= source.at(inMembers ? "members" : source.get("items") ? "items" : "value");
  const property = readValue(value, declared, classes, depth);
  const unread = source.unread(PROPERTY);
  return retain(property, unread && { ...unread, ...retainedOf(property) });
}

function readValue(source: Source, declared: Declared, classes: ClassLookup, depth: number): Property {
  source.checkDepth(depth, "this property");
  const written = source.value;
  const type = declared.type ?? typeOfValue(written);
  const named = declared.customType ? { customType: declared.customType } : {};
  const blank = source.absent || (typeof written === "string" && written.trim() === "");
  const kept = (property: Property): Property =>
    retain(property, { [`${AS_READ}type`]: type, [`${AS_READ}value`]: written });

  switch (type) {
    case "class":
      return { type, ...named, value: readClass(source, blank, declared, classes, depth) };
    case "list":
      return {
        type,
        ...named,
        value: blank ? [] : source.items().map((item) => readItem(item, classes, depth + 1)),
      };
    case "bool":
    case "int":
    case "float":
    case "object": {
      const output = (type === "bool" ? boolean : number)(blank ? 0 : written);
      if (output instanceof Mismatch) {
        // Tiled opens a file whose value does not fit its type, so we do too, and keep what the author wrote.
        const value = source.parse(text);
        source.warn(
          "invalid",
          `${quote(value)} does not fit a property of type ${type}, so it is kept as text.`,
        );
        return kept({ type: "string", ...named, value });
      }
      const property = {
        type: type === "int" ? infer(output).type : type,
        ...named,
        value: output,
      } as Property;
      // Text can have more digits than a number holds.
      return typeof written === "string" && /^-?\d{16,}$/.test(written) && String(output) !== written
        ? kept(property)
        : property;
    }
    case "color": {
      const property = readColorInto<Property>(source, { type, ...named, value: "" }, "value");
      return property.value || blank ? property : kept(property);
    }
    case "file": {
      const value = source.parse(maybe(text)) ?? "";
      return {
        type,
        ...named,
        value,
        location: value ? source.context.locate(value, { file: source.file }) : undefined,
      };
    }
    default: {
      if (type !== "string")
        source.warn("unsupported", `Property type ${quote(type)} is unknown, so its value is kept as it is.`);
      if (typeof written === "object" && !source.absent) {
        const inner = written === declared.memberTypes?.value ? "class" : undefined;
        return kept(readValue(source, { ...declared, type: inner }, classes, depth));
      }
      const property: Property = { type: "string", ...named, value: source.parse(maybe(text)) ?? "" };
      return type === "string" && (blank || written === property.value) ? property : kept(property);
    }
  }
}

function readItem(item: Source, classes: ClassLookup, depth: number): Property {
  return isFields(item.value)
    ? readTyped(item, undefined, classes, depth)
    : readValue(item, {}, classes, depth);
}

/** Files hold only the members that differ from the class's defaults; JSON leaves out their types too. */
function readClass(
  source: Source,
  blank: boolean,
  { value: inherited, customType, memberTypes }: Declared,
  classes: ClassLookup,
  depth: number,
): Properties {
  const defaults =
    inherited instanceof Properties
      ? inherited
      : customType
        ? classes(customType, source)?.members
        : undefined;
  const members = new Properties({ propertyDefaults: () => [defaults] });
  if (Array.isArray(source.value)) {
    for (const item of source.items()) {
      const name = item.at("name").parse(text);
      members.setTyped(name, readTyped(item, defaults?.getTyped(name), classes, depth + 1));
    }
  } else if (!blank) {
    const types = new Map(memberTypes?.items().map((item) => [item.get("name"), item]));
    for (const [name, value] of source.members()) {
      const [typed, member] = [types.get(name), defaults?.getTyped(name)];
      members.setTyped(
        name,
        typed && canHold(typed.get("type"), value.value)
          ? readTyped(typed, member, classes, depth + 1, value)
          : readValue(value, member ?? {}, classes, depth + 1),
      );
    }
  }
  return members;
}

/** Whether the type that we listed for a member still goes with its value, which may have been edited since. */
function canHold(type: unknown, value: unknown): boolean {
  if (typeof type !== "string" || !TYPES.test(type)) return true;
  if (typeof value === "string") return type !== "class" && type !== "list";
  return typeof value === "number" ? /int|float|object/.test(type) : type === typeOfValue(value);
}

function typeOfValue(value: unknown): Property["type"] {
  if (typeof value === "boolean" || typeof value === "number") return infer(value).type;
  return Array.isArray(value) ? "list" : isFields(value) ? "class" : "string";
}
