import type { Fields } from "../../source.ts";

const INDENT = "    ";

/**
 * Prints JSON as Tiled does: keys in order, one to a line, and lists on one line. With `wrap`, a list breaks after
 * that many items, which gives each row of cells a line.
 */
export function printTiledJson(root: Fields, wrap: number): string {
  const print = (value: unknown, depth: number): string => {
    if (typeof value === "string") return quoted(value);
    if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
    const indent = INDENT.repeat(depth);
    if (Array.isArray(value) || value instanceof Uint32Array) {
      const lines: string[] = [];
      const step = wrap || value.length;
      for (let at = 0; at < value.length; at += step) {
        const items =
          value instanceof Uint32Array
            ? value.subarray(at, at + step)
            : value.slice(at, at + step).map((item) => print(item, depth + 1));
        lines.push(items.join(", "));
      }
      return `[${lines.join(`,\n${indent}`)}]`;
    }
    const members = Object.entries(value)
      .filter(([, member]) => member !== undefined)
      .toSorted(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, member]) => `${indent} ${quoted(key)}:${print(member, depth + 1)}`);
    return `${depth > 0 ? `\n${indent}{\n` : "{"}${members.join(",\n")}\n${indent}}`;
  };
  return print(root, 0);
}

function quoted(text: string): string {
  return JSON.stringify(text).replace(/[/\u0080-\uffff]/g, (char) =>
    char === "/" ? "\\/" : `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
