import type { Properties, PropertyValue } from "./properties.ts";

/** A name as rules compare it: with no case, spaces, `_` or `-`. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** The name under which a property is set or has a default, however it is spelt. `name` is a plain name. */
export function spellingOf(properties: Properties, name: string): string | undefined {
  if (properties.has(name)) return name;
  for (const [each] of properties) if (plainName(each) === name) return each;
  return undefined;
}

/** The value of a property, however it is spelt. */
export function namedValue(properties: Properties, name: string): PropertyValue | undefined {
  return properties.get(spellingOf(properties, name) ?? name);
}

/** A property that is a finite number, or text that spells one: a new property in Tiled is text. */
export function namedNumber(properties: Properties, name: string): number | undefined {
  const value = namedValue(properties, name);
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

/** A property that is true or false. Old versions of Tiled had only text, so the words count. */
export function namedFlag(properties: Properties, name: string): boolean | undefined {
  return toFlag(namedValue(properties, name));
}

/** A value as true or false, if it is one or a usual way to write one. */
export function toFlag(value: PropertyValue | undefined): boolean | undefined {
  const word = typeof value === "object" ? "" : String(value).trim().toLowerCase();
  return /^(?:true|yes|on|1)$/.test(word) ? true : /^(?:false|no|off|0)$/.test(word) ? false : undefined;
}
