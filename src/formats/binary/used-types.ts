import type { CustomType } from "../../core/custom-types.ts";
import { groupBy } from "../../core/group-by.ts";
import type { TileMap } from "../../core/tile-map.ts";
import type { Fields } from "../source.ts";
import { describeProperties } from "../tiled/write/properties.ts";
import type { Writing } from "../tiled/write/writing.ts";

const NAMING_KEYS = new Set(["type", "class", "propertytype"]);

/** Describes those of the project's types that a description names, and those that they name in turn. */
export function usedTypes(map: TileMap, description: unknown, writing: Writing): Fields[] {
  const used = new Map<CustomType, Fields>();
  // A class and an enum may share a name.
  const byName = groupBy(map.customTypes, (type) => type.name);
  const search = (value: unknown): void => {
    if (typeof value !== "object" || value === null) return;
    for (const [key, member] of Object.entries(value)) {
      for (const type of (NAMING_KEYS.has(key) && byName.get(member as string)) || [])
        if (!used.has(type)) search(used.set(type, describeType(type, writing)).get(type)!.members);
      search(member);
    }
  };
  if (byName.size > 0) search(description);
  return map.customTypes.filter((type) => used.has(type)).map((type) => used.get(type)!);
}

function describeType(type: CustomType, writing: Writing): Fields {
  const { name } = type;
  if (type.type === "enum")
    return { name, type: "enum", values: type.values, storageType: type.storage, valuesAsFlags: type.flags };
  return {
    name,
    type: "class",
    useAs: type.useAs,
    color: writing.color(type.color),
    members: describeProperties(type.members, writing),
  };
}
