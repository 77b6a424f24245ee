import type { Property } from "../../core/properties.ts";

/** The ids of the objects that a property refers to. */
export function referencesIn(property: Property | undefined): number[] {
  if (property?.type === "list") return property.value.flatMap(referencesIn);
  if (property?.type === "class")
    return [...property.value.own()].flatMap(([, member]) => referencesIn(member));
  return property?.type === "object" ? [property.value] : [];
}
