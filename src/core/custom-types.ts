import type { Properties } from "./properties.ts";

/** An enum from a Tiled project. */
export interface EnumType {
  readonly type: "enum";
  readonly name: string;
  /** The names of its values, in order. */
  readonly values: readonly string[];
  /** Whether properties hold a value's name, or its index. */
  readonly storage: "string" | "int";
  /** Whether several values can be set at once: as names between commas, or as bits. */
  readonly flags: boolean;
}

/** A class from a Tiled project. */
export interface ClassType {
  readonly type: "class";
  readonly name: string;
  /** Its members, with their default values. */
  readonly members: Properties;
  /** What may be of this class, in Tiled's words: `property`, `map`, `layer`, `object`, `tile` and so on. */
  readonly useAs: readonly string[];
  /** The CSS colour in which Tiled outlines objects of this class. */
  readonly color: string | undefined;
}

/** A type defined in a `.tiled-project` file. */
export type CustomType = EnumType | ClassType;

/** Finds the class of a given name that applies to this kind of thing. */
export function findClass(
  types: readonly CustomType[] | undefined,
  name: string,
  use: string,
): ClassType | undefined {
  return types?.find(
    (type): type is ClassType => type.type === "class" && type.name === name && type.useAs.includes(use),
  );
}
