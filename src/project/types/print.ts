/** What a project declares. Each type is TypeScript source, in which every name has been through {@link literal}. */
export interface Declarations {
  /** By name: the names of an enum's values, and the type of a property that holds it. */
  readonly enums: Map<string, { readonly values: readonly string[]; readonly type: string }>;
  /** The members of each class or entity. */
  readonly classes: Map<string, string>;
  /** The properties of an object of each class. */
  readonly objects: Map<string, string>;
  /** The properties of a tile of each class. */
  readonly tiles: Map<string, string>;
}

/** One member of a record. */
export interface Member {
  readonly type: string;
  readonly optional?: boolean;
}

/** The first line of every file that we write, by which we know that it may be replaced. */
export const HEADER = "// Written by `tilewright types`. Change the project, not this file.";

export const ANY_VALUE = 'import("tilewright").PropertyValue';
export const ANY_RECORD = 'import("tilewright").PropertyValues';

/** Declarations to fill in. */
export function noDeclarations(): Declarations {
  return { enums: new Map(), classes: new Map(), objects: new Map(), tiles: new Map() };
}

/** A value as source. Characters that end a line, or that hide or reorder text in an editor, are escaped. */
export function literal(value: string | number | boolean): string {
  return JSON.stringify(value).replace(/[\p{C}\u2028\u2029]/gu, (char) =>
    char
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );
}

/** The type that is any of some. */
export function unionOf(types: Iterable<string>): string {
  return [...new Set(types)].join(" | ") || "never";
}

/** The type of a record with just these members. */
export function recordOf(members: ReadonlyMap<string, Member>): string {
  return block(
    Array.from(members, ([name, { type, optional }]) => `${literal(name)}${optional ? "?" : ""}: ${type};`),
  );
}

/** The text of the file. Names are only ever string literals in it, so none can clash or become code. */
export function printDeclarations(
  { enums, classes, objects, tiles }: Declarations,
  { typesOnly }: { typesOnly: boolean },
): string {
  const table = (types: Iterable<[string, string]>): string =>
    recordOf(new Map(Array.from(types, ([name, type]) => [name, { type }])));
  // In brackets, "__proto__" is an ordinary key.
  const lists = Array.from(
    enums,
    ([name, { values }]) => `[${literal(name)}]: [${values.map(literal).join(", ")}],`,
  );
  const parts = [
    `${HEADER}\nimport type {} from "tilewright";`,
    !typesOnly &&
      `/** The names of each enum's values, in order. */\nexport const enums = ${block(lists)} as const;`,
    `/** What a property of each enum holds. */\nexport interface Enums ${table(Array.from(enums, ([name, { type }]) => [name, type]))}`,
    `/** The members of each class. */\nexport interface Classes ${table(classes)}`,
    `declare module "tilewright" ${block([`interface ObjectClasses ${table(objects)}`, `interface TileClasses ${table(tiles)}`])}`,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function block(lines: readonly string[]): string {
  return lines.length === 0 ? "{}" : `{\n${lines.join("\n").replace(/^/gm, "  ")}\n}`;
}
