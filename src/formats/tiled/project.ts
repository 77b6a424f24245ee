import type { CustomType } from "../../core/custom-types.ts";
import { quote } from "../../core/errors.ts";
import { Properties, type Property } from "../../core/properties.ts";
import { boolean, maybe, text } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import { readAnyColor } from "./any-color.ts";
import { readProperties } from "./properties.ts";

const TYPE = schemaOf({
  name: text,
  valuesAsFlags: maybe(boolean),
});

/** Classes within classes multiply, so a few lines could stand for billions of values. */
const MAX_CLASS_VALUES = 100_000;

/** Reads the enums and classes of a `.tiled-project` file, or of a list of them that Tiled exported. */
export function readCustomTypes(project: Source): CustomType[] {
  const sources = (Array.isArray(project.value) ? project : project.at("propertyTypes")).items();
  const classSources = new Map(
    sources.filter((source) => source.get("type") === "class").map((source) => [source.get("name"), source]),
  );
  const done = new Map<Source, CustomType>();
  const open = new Set<Source>();
  const sizes = new Map<Properties, number>();

  // A member can be of a class that is defined further down, so each type is read when first needed.
  const read = (source: Source): CustomType => {
    const known = done.get(source);
    if (known) return known;
    const { name, valuesAsFlags = false } = source.parse(TYPE);
    const type = source.choice("type", ["class", "enum"]);
    const words = (key: string): string[] =>
      source
        .at(key)
        .items()
        .map((item) => item.parse(text));
    let result: CustomType;

    if (type === "class") {
      if (open.has(source))
        throw source.error(
          "cycle",
          `Class ${quote(name)} contains itself. Remove the member that leads back to it.`,
        );
      source.checkDepth(open.add(source).size, "these classes");
      const members = new Properties();
      readProperties(source.at("members"), members, (className) => {
        const inner = classSources.get(className);
        const found = inner && read(inner);
        return found?.type === "class" ? found : undefined;
      });
      open.delete(source);
      if (countValues(members, sizes) > MAX_CLASS_VALUES) {
        throw source.error(
          "limit",
          `Class ${quote(name)} holds over ${MAX_CLASS_VALUES} values, with those of the classes in it.`,
        );
      }
      const useAs = source.at("useAs").absent ? ["property"] : words("useAs");
      result = { type, name, members, useAs, color: readAnyColor(source.at("color")) };
    } else {
      result = {
        type: "enum",
        name,
        values: words("values"),
        storage: source.choice("storageType", ["string", "int"]) ?? "string",
        flags: valuesAsFlags,
      };
    }
    done.set(source, result);
    return result;
  };
  return sources.map(read);
}

function countValues(members: Properties, known: Map<Properties, number>): number {
  const count = ({ type, value }: Property): number =>
    type === "class"
      ? countValues(value, known)
      : type === "list"
        ? value.reduce((sum, item) => sum + count(item), 1)
        : 1;
  if (!known.has(members))
    known.set(
      members,
      [...members].reduce((sum, [, member]) => sum + count(member), 1),
    );
  return known.get(members)!;
}
