import type { Property } from "../core/properties.ts";

/** The plain values that a property holds, through lists and classes at any depth. */
export function leavesOf(property: Property): Property[] {
  if (property.type === "list") return property.value.flatMap(leavesOf);
  return property.type === "class"
    ? [...property.value.own()].flatMap(([, member]) => leavesOf(member))
    : [property];
}
