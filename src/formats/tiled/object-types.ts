import type { ClassType, CustomType } from "../../core/custom-types.ts";
import { TilewrightError } from "../../core/errors.ts";
import { Properties } from "../../core/properties.ts";
import { maybe, text } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import { isFields, type Source } from "../source.ts";
import { readAnyColor } from "./any-color.ts";
import { readCustomTypes } from "./project.ts";
import { readProperties } from "./properties.ts";
import { startReading } from "./reading.ts";
import "../common-code.ts";

const TYPE = schemaOf({ name: text });
const USES = ["object", "tile"];

/**
 * Reads every type of a project: its own, and those of the file of object types that it names, as projects did before
 * Tiled 1.9. Such a file may also stand in for the project.
 */
export async function readProject(project: Source): Promise<CustomType[]> {
  if (listsObjectTypes(project)) return withObjectTypes([], project);
  const own = readCustomTypes(project);
  await project.pending;
  const reference = project.at("objectTypesFile");
  try {
    const path = reference.parse(maybe(text));
    if (path === undefined) return own;
    return await withObjectTypes(own, await project.context.document(path, reference.place, "object types"));
  } catch (error) {
    if (!(error instanceof TilewrightError)) throw error;
    project.context.warn(
      new TilewrightError(error.code, `${error.reason} Its types get no defaults.`, error),
    );
    return own;
  }
}

/** In JSON, a list of enums and classes says which each is, and a list of object types does not. */
function listsObjectTypes({ value }: Source): boolean {
  if (!Array.isArray(value)) return isFields(value) && value.type === "objecttypes";
  return value.every((type) => isFields(type) && !("type" in type || "values" in type));
}

/** As in Tiled, an object type is a class for objects and tiles, and replaces another such class of its name. */
async function withObjectTypes(own: readonly CustomType[], file: Source): Promise<CustomType[]> {
  if (!listsObjectTypes(file))
    throw file.error(
      "invalid",
      "This should be a list of object types, as Tiled exports one in XML or JSON.",
    );
  const { classes } = startReading(own);
  const added = new Map<string, ClassType>();
  for (const source of (Array.isArray(file.value) ? file : file.at("objecttypes")).items()) {
    const { name } = source.parse(TYPE);
    const members = new Properties();
    readProperties(source.at("properties"), members, classes);
    added.set(name, { type: "class", name, members, useAs: USES, color: readAnyColor(source.at("color")) });
  }
  await file.pending;
  const isReplaced = (type: CustomType): boolean =>
    type.type === "class" && added.has(type.name) && type.useAs.some((use) => USES.includes(use));
  // A property's class is the last of its name, so the project's own come last.
  return [...added.values(), ...own.filter((type) => !isReplaced(type))];
}
