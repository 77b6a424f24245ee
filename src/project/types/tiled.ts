import { type ClassType, type CustomType, type EnumType, findClass } from "../../core/custom-types.ts";
import { groupBy } from "../../core/group-by.ts";
import type { Property } from "../../core/properties.ts";
import {
  ANY_RECORD,
  ANY_VALUE,
  type Declarations,
  literal,
  noDeclarations,
  recordOf,
  unionOf,
} from "./print.ts";

/**
 * Declares the types of a Tiled project. A map's file holds only the members that were set, so all are optional unless
 * `defaults` promises that maps are loaded with the project.
 */
export function declareTiled(types: readonly CustomType[], defaults: boolean): Declarations {
  const declared = noDeclarations();
  const enums = new Map(types.filter((type) => type.type === "enum").map((type) => [type.name, type]));
  const classes = groupBy(
    types.filter((type) => type.type === "class"),
    ({ name }) => name,
  );

  const typeOf = ({ type, value, customType = "" }: Property): string => {
    if (type === "list") return `${ANY_VALUE}[]`;
    if (type === "class") {
      const inner = classes.get(customType)?.at(-1);
      // A file of object types may have replaced the class that this member was read with.
      const fits =
        inner && [...inner.members].every(([name, member]) => value.getTyped(name)?.type === member.type);
      return fits ? `Classes[${literal(customType)}]` : ANY_RECORD;
    }
    const choice = enums.get(customType);
    if (!choice) return typeof value;
    // A default outlasts the value that it named, and a change of how its enum is stored.
    const other = typeof value !== (choice.storage === "int" ? "number" : "string");
    const stale =
      !choice.flags &&
      !(typeof value === "number" ? value in choice.values : choice.values.includes(String(value)));
    return `Enums[${literal(customType)}]${other ? ` | ${typeof value}` : stale ? ` | ${literal(value)}` : ""}`;
  };
  // A class with no members is only a name, and says nothing of the properties that go with it.
  const membersOf = ({ members }: ClassType): string => {
    const typed = new Map(
      Array.from(members, ([name, member]) => [name, { type: typeOf(member), optional: !defaults }]),
    );
    return typed.size > 0 ? recordOf(typed) : ANY_RECORD;
  };

  for (const [name, type] of enums) declared.enums.set(name, { values: type.values, type: storedAs(type) });
  for (const [name, alike] of classes) {
    // Of several classes with one name, a property's is the last.
    declared.classes.set(name, membersOf(alike.at(-1)!));
    if (name === "") continue;
    const refer = (type: ClassType): string =>
      type === alike.at(-1) ? `Classes[${literal(name)}]` : membersOf(type);
    const [object, tile] = [findClass(alike, name, "object"), findClass(alike, name, "tile")];
    const either = object ?? tile;
    if (!either) continue;
    // An object takes its tile's class, so each can bear a class that is meant for the other, perhaps with no defaults.
    const borrowed =
      defaults && !either.members.own().next().done ? `Partial<${refer(either)}>` : refer(either);
    declared.objects.set(name, object ? refer(object) : borrowed);
    declared.tiles.set(name, tile ? refer(tile) : borrowed);
  }
  return declared;
}

function storedAs({ values, storage, flags }: EnumType): string {
  if (flags) return storage === "int" ? "number" : "string";
  return unionOf(values.map((name, index) => literal(storage === "int" ? index : name)));
}
