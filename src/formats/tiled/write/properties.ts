import { quote } from "../../../core/errors.ts";
import { infer, type Properties, type Property } from "../../../core/properties.ts";
import { retainedOf } from "../../../core/retained.ts";
import type { Fields } from "../../source.ts";
import { PREFIX } from "../additions.ts";
import { PROPERTY } from "../properties.ts";
import { ifAny, type Writing } from "./writing.ts";

/** Our own additions, by their names without the prefix. Undefined ones are left out. */
export type Additions = Readonly<Record<string, Property | string | number | boolean | undefined>>;

/** Describes the properties that are set on something, with our additions to them. Undefined if there are none. */
export function describeProperties(
  properties: Properties,
  writing: Writing,
  additions: Additions = {},
): readonly Fields[] | undefined {
  const all = [...properties.own()];
  for (const [key, value] of Object.entries(additions)) {
    if (value === undefined) continue;
    const name = PREFIX + key;
    const taken = all.findIndex(([other]) => other === name);
    if (taken >= 0)
      writing.context.lose(
        `the property ${quote(all.splice(taken, 1)[0]![0])}, whose name is needed for the field of that name`,
      );
    // Tiled sorts by name, so this is where it would move it to.
    const after = all.findIndex(([other]) => other > name);
    all.splice(after < 0 ? all.length : after, 0, [name, typeof value === "object" ? value : infer(value)]);
  }
  return ifAny(all.map(([name, property]) => ({ name, ...describeTyped(property, writing, false) })));
}

/** `explicit` states the type even where a reader could infer it, since a class might say otherwise. */
function describeTyped(property: Property, writing: Writing, explicit: boolean): Fields {
  const { dialect } = writing;
  const retained = retainedOf(property);
  const type = retained?.type ?? property.type;
  const obvious =
    dialect === "xml"
      ? type === "string"
      : dialect === "binary" &&
        !explicit &&
        typeof property.value !== "object" &&
        infer(property.value).type === type;
  const fields: Fields = { type: obvious ? undefined : type, propertytype: property.customType };

  if (property.type === "class") {
    if (dialect === "json") fields.value = plainValue(property, writing);
    // Tiled's JSON leaves the types of members to the project. Where that does not give them, they go beside the value.
    if (dialect !== "json" || !typesFollow(property.value))
      fields.members = ifAny(
        Array.from(property.value.own(), ([name, member]) => ({
          name,
          ...describeTyped(member, writing, true),
        })),
      );
  } else {
    fields[property.type === "list" && dialect === "xml" ? "items" : "value"] = plainValue(property, writing);
  }
  return writing.carry(fields, retained, PROPERTY, "type");
}

function plainValue(property: Property, writing: Writing): unknown {
  const { context } = writing;
  switch (property.type) {
    case "class":
      return Object.fromEntries(
        Array.from(property.value.own(), ([name, member]) => [name, plainValue(member, writing)]),
      );
    case "list":
      return property.value.map((item) => describeTyped(item, writing, false));
    case "color":
      return writing.color(property.value, true) ?? "";
    case "file": {
      const location =
        property.value && (property.location ?? context.locate(property.value, writing.tileset));
      return location ? context.refer(location, property.value) : property.value;
    }
    default:
      if (typeof property.value !== "number" || Number.isFinite(property.value)) return property.value;
      context.lose(`a property whose value is ${property.value}`);
      return 0;
  }
}

/** Whether the members of a class value get their types back from the class, or from their values. */
function typesFollow(members: Properties, defaults = members.emptied()): boolean {
  return [...members.own()].every(([name, member]) => {
    const declared = defaults.getTyped(name);
    const type =
      declared?.type ?? (typeof member.value === "object" ? member.type : infer(member.value).type);
    return (
      type === member.type &&
      declared?.customType === member.customType &&
      !retainedOf(member) &&
      (member.type !== "class" || typesFollow(member.value))
    );
  });
}
