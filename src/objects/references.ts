import type { Properties, Property } from "../core/properties.ts";

/**
 * An object's properties, in which each reference to an object, at any depth, has become that object's entity. One
 * that is unset, leads nowhere or leads to something that is not spawned is undefined.
 */
export type SpawnReferences = Readonly<Record<string, unknown>>;

/** Copies properties, putting in the place of each object id what `entityOf` gives for it. */
export function resolveReferences(
  properties: Properties,
  entityOf: (id: number) => unknown,
): SpawnReferences {
  const resolve = (property: Property): unknown => {
    if (property.type === "object") return entityOf(property.value);
    if (property.type === "list") return property.value.map(resolve);
    return property.type === "class" ? resolveReferences(property.value, entityOf) : property.value;
  };
  // fromEntries defines its keys, so "__proto__" stays an ordinary name.
  return Object.fromEntries(Array.from(properties, ([name, property]) => [name, resolve(property)]));
}
