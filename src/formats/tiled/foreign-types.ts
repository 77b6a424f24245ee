// A type that came from another editor is in no Tiled project. Tiled reports its name as an error, shows no members for
// it, and drops the name when it saves. Tiled 1.8 drops the members too, and lists. So Tiled's formats hold such a value
// as plain properties, such as `patrol.0.x`, and one more says how they fit together.

import { Properties, type Property } from "../../core/properties.ts";
import { retain, retainedOf } from "../../core/retained.ts";
import { isFields, parseJson, PREFIX } from "../source.ts";

/** The retained key that marks a property whose custom types, and those of all that it holds, are foreign. */
export const FOREIGN = `${PREFIX}foreign`;

const LISTED = `${PREFIX}types`;
const MOST_STEPS = 8;
/** How a type is listed: `list`, `class` or `enum`, and any name after a space. */
const TYPE = /^(list|class|enum)(?: (.+))?$/s;

type NamedProperty = [name: string, property: Property];

/** Marks a property as having only foreign types, unless it is a plain value. */
export function foreign(property: Property): Property {
  return property.customType || typeof property.value === "object"
    ? retain(property, { ...retainedOf(property), [FOREIGN]: true })
    : property;
}

/** The properties to write in place of some, and as JSON the types by which {@link restoreTypes} undoes that. */
export function flattenForeign(properties: Properties): {
  entries: NamedProperty[];
  types: string | undefined;
} {
  const own = [...properties.own()];
  const stems = new Set(own.filter(([name]) => name.includes(".")).map(([name]) => name.split(".")[0]));
  const types: [path: string, type: string][] = [];
  const entries = own.flatMap(([name, property]): NamedProperty[] => {
    if (!retainedOf(property)?.[FOREIGN] || stems.has(name) || !hasPlainNames([name, property], 1))
      return [[name, property]];
    return partsOf([name, property]).flatMap(([path, part]): NamedProperty[] => {
      const { type, value, customType } = part;
      const holdsMore = typeof value === "object";
      if (holdsMore || customType)
        types.push([path, `${holdsMore ? type : "enum"} ${customType ?? ""}`.trimEnd()]);
      return holdsMore ? [] : [[path, retain({ ...part, customType: undefined }, retainedOf(part))]];
    });
  });
  const sorted = types.toSorted(([a], [b]) => (a < b ? -1 : 1));
  return { entries, types: types.length > 0 ? JSON.stringify(Object.fromEntries(sorted)) : undefined };
}

/** Puts together again what {@link flattenForeign} took apart, with any edits that have been made to the parts. */
export function restoreTypes(properties: Properties): void {
  const listed = properties.get(LISTED);
  const types = typeof listed === "string" ? parseJson(listed) : undefined;
  if (!isFields(types)) return;
  properties.delete(LISTED);
  const plain = new Map(properties.own());
  const typeAt = (path: string): string[] => {
    const type = path.split(".").length <= MOST_STEPS && Object.hasOwn(types, path) && types[path];
    return (typeof type === "string" && TYPE.exec(type)?.slice(1)) || [];
  };
  const holdsMore = (path: string): boolean => !plain.has(path) && /list|class/.test(typeAt(path)[0] ?? "");

  // By the path of each list or class, the paths of what it holds. Undefined stands for the top.
  const held = new Map<string | undefined, Set<string>>();
  const place = (path: string): void => {
    const stem = path.slice(0, Math.max(0, path.lastIndexOf(".")));
    const parent = stem && holdsMore(stem) ? stem : undefined;
    held.set(parent, (held.get(parent) ?? new Set<string>()).add(path));
    if (parent) place(parent);
  };
  for (const path of [...plain.keys(), ...Object.keys(types).filter(holdsMore)]) place(path);

  const build = (path: string): Property => {
    const [type, customType] = typeAt(path);
    const named = customType ? { customType } : {};
    const part = plain.get(path);
    // A type that has been given in Tiled since wins.
    if (part) return type === "enum" && !part.customType ? Object.assign(part, named) : part;
    const inner = Array.from(held.get(path) ?? [], (each): NamedProperty => [
      each.slice(path.length + 1),
      build(each),
    ]);
    if (type === "list")
      return {
        type,
        ...named,
        value: inner.toSorted(([a], [b]) => Number(a) - Number(b)).map(([, item]) => item),
      };
    const value = new Properties();
    for (const [name, member] of inner) value.setTyped(name, member);
    return { type: "class", ...named, value };
  };
  for (const name of plain.keys()) properties.delete(name);
  for (const name of held.get(undefined) ?? []) {
    const isForeign = typeAt(name).length > 0 && !plain.get(name)?.customType;
    properties.setTyped(name, isForeign ? foreign(build(name)) : build(name));
  }
}

function contentOf({ type, value }: Property): NamedProperty[] {
  if (type === "list") return value.map((item, index) => [String(index), item]);
  return type === "class" ? [...value.own()] : [];
}

/** A property and all that it holds, each with its path. */
function partsOf([path, property]: NamedProperty): NamedProperty[] {
  return [
    [path, property],
    ...contentOf(property).flatMap(([name, part]) => partsOf([`${path}.${name}`, part])),
  ];
}

/** Whether the paths of its parts can be read back. */
function hasPlainNames([name, property]: NamedProperty, steps: number): boolean {
  return (
    /^[^.]+$/.test(name) &&
    steps <= MOST_STEPS &&
    contentOf(property).every((part) => hasPlainNames(part, steps + 1))
  );
}
