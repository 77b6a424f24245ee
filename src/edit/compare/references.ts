import type { Property } from "../../core/properties.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { objectsOf } from "./pairing.ts";

/** How many properties of a map, its layers and its objects refer to each object id. */
export function countReferences(map: TileMap): Map<number, number> {
  const counts = new Map<number, number>();
  const visit = (property: Property): void => {
    if (property.type === "object") counts.set(property.value, (counts.get(property.value) ?? 0) + 1);
    else if (property.type === "list") property.value.forEach(visit);
    else if (property.type === "class") for (const [, member] of property.value.own()) visit(member);
  };
  for (const { properties } of [map, ...map.allLayers(), ...objectsOf(map)])
    for (const [, property] of properties.own()) visit(property);
  return counts;
}
