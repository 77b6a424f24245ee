import type { Fields } from "../source.ts";
import { Comments } from "./comments.ts";

/** A map or a layer: its keys, and what was retained of it, which holds its comments. */
export class Owner {
  readonly fields: Fields;
  readonly comments: Comments;
  constructor(fields: Fields, retained: Fields | undefined) {
    this.fields = fields;
    this.comments = new Comments(retained);
  }
}

/** A value that goes on one line, unless there are comments in it. */
export class Inline {
  readonly value: unknown;
  constructor(value: unknown) {
    this.value = value;
  }
}

/** Prints a map with a line for each key, and for each row of cells, which is a `Uint32Array`. */
export function printLayered(map: Owner): string {
  return `${entry("", map, "", "", map.comments, "")}\n`;
}

/** The lines of one member of an object or a list, with the comments round it. */
function entry(
  label: string,
  value: unknown,
  comma: string,
  indent: string,
  outer: Comments,
  at: string,
): string {
  const [comments, path] = value instanceof Owner ? [value.comments, ""] : [outer, at];
  const above = comments.take("above", path);
  const [beside, ...below] = comments.take("beside", path);
  const line = `${label}${print(value, indent, comments, path)}${comma}${beside ? ` ${beside}` : ""}`;
  return indent + [...above, line, ...below].join(`\n${indent}`);
}

function print(given: unknown, indent: string, comments: Comments, path: string): string {
  if (given instanceof Uint32Array) return given.join(", ");
  const isInline = given instanceof Inline;
  const value = isInline ? given.value : given instanceof Owner ? given.fields : given;
  if (typeof value !== "object" || value === null || (isInline && !comments.within(path)))
    return oneLine(value);

  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  const lines = members.map(([key, member], index) =>
    entry(
      isList ? "" : `${JSON.stringify(key)}: `,
      isInline ? new Inline(member) : member,
      index < members.length - 1 ? "," : "",
      inner,
      comments,
      path ? `${path}/${key}` : key,
    ),
  );
  for (const comment of given instanceof Owner ? comments.takeRest() : comments.take("inside", path))
    lines.push(inner + comment);
  const [open, close] = isList ? "[]" : "{}";
  return lines.length === 0 ? `${open}${close}` : `${open}\n${lines.join("\n")}\n${indent}${close}`;
}

function oneLine(value: unknown): string {
  return JSON.stringify(value, undefined, 1).replace(
    /(\[?)\n *(\]?)/g,
    (_all, open: string, close: string) => open || close || " ",
  );
}
