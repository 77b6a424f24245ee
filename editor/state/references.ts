// Properties that refer to objects.

import type { MapObject, Properties, Property, TileMap } from "tilewright";
import { layerName, listed, objectName } from "./words.ts";

/** Every object of a map. */
export function objectsOf(map: TileMap): MapObject[] {
  return map.allLayers().flatMap((layer) => (layer.type === "object" ? layer.objects : []));
}

/** The ids that some properties refer to, at any depth and in order, with 0 for each reference that is unset. */
export function referencesIn(properties: Properties): number[] {
  return [...properties.own()].flatMap(([, property]) => idsIn(property));
}

/** Gives the references of some properties other ids, in the order of {@link referencesIn}. */
export function setReferences(properties: Properties, ids: readonly number[]): void {
  let next = 0;
  const change = (property: Property): Property => {
    if (property.type === "object") return { ...property, value: ids[next++] ?? 0 };
    if (property.type === "list") return { ...property, value: property.value.map(change) };
    if (property.type !== "class") return property;
    const members = property.value.emptied();
    for (const [name, member] of property.value.own()) members.setTyped(name, change(member));
    return { ...property, value: members };
  };
  for (const [name, property] of Array.from(properties.own()))
    if (idsIn(property).length > 0) properties.setTyped(name, change(property));
}

/** A sentence that says what in a map still refers to objects that have left it, if anything does. */
export function referrersOf(map: TileMap, gone: readonly MapObject[]): string | undefined {
  if (gone.length === 0) return undefined;
  const byId = new Map(gone.map((object) => [object.id, object]));
  const targets = new Set<MapObject>();
  const referrers: string[] = [];
  const look = (properties: Properties, describe: () => string): void => {
    for (const [name, property] of properties.own()) {
      const found = idsIn(property).flatMap((id) => byId.get(id) ?? []);
      for (const target of found) targets.add(target);
      if (found.length > 0) referrers.push(`the property “${name}” of ${describe()}`);
    }
  };
  look(map.properties, () => "the map");
  for (const layer of map.allLayers()) look(layer.properties, () => `the layer ${layerName(layer)}`);
  for (const object of objectsOf(map)) look(object.properties, () => objectName(object));
  if (referrers.length === 0) return undefined;
  const verb = referrers.length > 1 ? "refer" : "refers";
  return `T${listed(referrers).slice(1)} still ${verb} to ${listed([...targets].map(objectName))}.`;
}

function idsIn(property: Property): number[] {
  if (property.type === "list") return property.value.flatMap(idsIn);
  if (property.type === "class") return referencesIn(property.value);
  return property.type === "object" ? [property.value] : [];
}
