import { Properties, type Property } from "tilewright";
import type { SavedProperties, SavedProperty } from "./saved-stamp.ts";

/** A location as a stamp stores it: from the open folder, if it lies there. */
export function pathIn(root: string, location: string | undefined): string | undefined {
  return location?.startsWith(root) ? `./${location.slice(root.length)}` : location;
}

/** Some properties as plain data. */
export function saveProperties(properties: Iterable<[string, Property]>, root: string): SavedProperties {
  const save = (property: Property): SavedProperty => {
    const { type, customType } = property;
    if (type === "list") return { type, customType, value: property.value.map(save) };
    if (type === "class") return { type, customType, value: saveProperties(property.value.own(), root) };
    return type === "file" ? { ...property, location: pathIn(root, property.location) } : { ...property };
  };
  return Array.from(properties, ([name, property]) => [name, save(property)]);
}

/** Sets saved properties on something, and returns its properties. */
export function restoreProperties(properties: Properties, saved: SavedProperties, root: string): Properties {
  const restore = (property: SavedProperty): Property => {
    if (property.type === "list") return { ...property, value: property.value.map(restore) };
    if (property.type === "class")
      return { ...property, value: restoreProperties(new Properties(), property.value, root) };
    if (property.type !== "file" || !property.location?.startsWith("./")) return property;
    return { ...property, location: root + property.location.slice(2) };
  };
  for (const [name, property] of saved) properties.setTyped(name, restore(property));
  return properties;
}
