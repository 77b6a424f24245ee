import { quote } from "../../../core/errors.ts";
import { infer, plain, type Properties, type Property } from "../../../core/properties.ts";
import { retainedOf } from "../../../core/retained.ts";
import { numberOf } from "../../scalars.ts";
import { AS_READ, type Fields, PREFIX } from "../../source.ts";
import { anyColor } from "../any-color.ts";
import { flattenForeign, FOREIGN } from "../foreign-types.ts";
import { PROPERTY, TYPES } from "../properties.ts";
import { ifAny, type Writing } from "./writing.ts";

/** Our own additions, by their names without the prefix. Undefined ones are left out. */
export type Additions = Readonly<Record<string, Property | string | number | boolean | undefined>>;

/** Describes the properties that are set on something, with our additions to them. Undefined if there are none. */
export function describeProperties(
  properties: Properties,
  writing: Writing,
  additions: Additions = {},
): readonly Fields[] | undefined {
  const { entries: all, types } =
    writing.dialect === "binary"
      ? { entries: [...properties.own()], types: undefined }
      : flattenForeign(properties);
  for (const [key, value] of Object.entries({ ...additions, types })) {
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
  return ifAny(all.map(([name, property]) => ({ name, ...describeTyped(property, writing) })));
}

/** The type of a member is stated even where a reader could infer it, since its class might say otherwise. */
function describeTyped(property: Property, writing: Writing, isMember = false): Fields {
  const { dialect } = writing;
  const kept = keptValue(property, writing);
  const type = typeOf(property, writing);
  const obvious =
    dialect === "xml"
      ? type === "string"
      : dialect === "binary" &&
        !isMember &&
        kept === undefined &&
        typeof property.value !== "object" &&
        infer(property.value).type === type;
  const fields: Fields = {
    type: obvious ? undefined : type,
    propertytype: property.customType,
    ...(kept === undefined ? describeValue(property, writing) : { value: kept }),
  };
  const handled = dialect === "binary" ? [] : [FOREIGN];
  return writing.carry(fields, retainedOf(property), PROPERTY, `${AS_READ}type`, ...handled);
}

/** The value that its file had, if that is not the model's form of it and has not been changed since. */
function keptValue(property: Property, { dialect }: Writing): unknown {
  const written = retainedOf(property)?.[`${AS_READ}value`] ?? undefined;
  const { type, value } = property;
  if (written === undefined || (dialect === "xml" && typeof written === "object")) return undefined;
  if (type === "color") return (anyColor(written) ?? "") === value ? written : undefined;
  const unchanged =
    typeof value === "number"
      ? value === numberOf(written)
      : value === written ||
        JSON.stringify(written) === (type === "string" ? value : JSON.stringify(plain(property)));
  return unchanged ? written : undefined;
}

/** The type to state. One that we don't know outlasts an edit; one that its value did not fit does not. */
function typeOf(property: Property, writing: Writing): string {
  const written = retainedOf(property)?.[`${AS_READ}type`];
  const stays =
    typeof written === "string" &&
    (!TYPES.test(written) ||
      (typeof property.value !== "number" && keptValue(property, writing) !== undefined));
  if (stays) return written;
  // Tiled would cut a fraction, or a number past 32 bits.
  return property.type === "int" ? infer(property.value).type : property.type;
}

function describeValue(property: Property, writing: Writing): Fields {
  if (property.type === "class") return describeMembers(property, writing);
  if (property.type !== "list") return { value: plainValue(property, writing) };
  const items = property.value.map((item) => describeTyped(item, writing));
  return writing.dialect === "xml" ? { items } : { value: items };
}

function plainValue(property: Property, writing: Writing): unknown {
  const { context } = writing;
  switch (property.type) {
    case "color":
      return writing.color(property.value, true) ?? "";
    case "file": {
      const location =
        property.value && (property.location ?? context.locate(property.value, writing.tileset));
      return location ? context.refer(location, property.value) : property.value;
    }
    default:
      return typeof property.value === "number"
        ? writing.finite(property.value, "property value")
        : property.value;
  }
}

function describeMembers(
  { value: members, customType }: Property & { type: "class" },
  writing: Writing,
): Fields {
  const defaults = members.emptied();
  const described = Array.from(members.own(), ([name, member]) => {
    const declared = defaults.getTyped(name);
    const isCut =
      declared?.type === "int" && typeof member.value === "number" && infer(member.value).type !== "int";
    if (isCut && writing.dialect !== "binary")
      writing.context.warn(
        `Tiled will cut ${member.value} to fit the int ${quote(name)} of class ${quote(customType)}. Make that member a float.`,
      );
    return { name, member, declared, fields: describeTyped(member, writing, true) };
  });
  if (writing.dialect !== "json")
    return { members: ifAny(described.map(({ name, fields }) => ({ name, ...fields }))) };

  // Tiled's JSON leaves the types of members to the project. Those that neither it nor their values give go beside.
  const types = described.flatMap(
    ({ name, member, declared, fields: { value, type, propertytype, ...rest } }) => {
      const follows =
        type ===
          (declared?.type ?? (typeof value === "object" ? member.type : infer(value as string).type)) &&
        propertytype === declared?.customType &&
        Object.values(rest).every((each) => each === undefined);
      return follows ? [] : [{ name, type, propertytype, ...rest }];
    },
  );
  return {
    value: Object.fromEntries(described.map(({ name, fields }) => [name, fields.value])),
    membertypes: ifAny(types.toSorted((a, b) => (a.name < b.name ? -1 : 1))),
  };
}
