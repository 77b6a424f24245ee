import type { Source } from "../source.ts";

/** A colour in the form that Tiled writes, with any alpha first, as a CSS colour. */
export function usualColor(written: unknown): string | undefined {
  const match = typeof written === "string" && /^#([\da-f]{2})?([\da-f]{6})$/.exec(written.toLowerCase());
  return match ? `#${match[2]}${match[1] === "ff" ? "" : (match[1] ?? "")}` : undefined;
}

/**
 * Reads one of Tiled's colours into a field, as a CSS colour. One in an unusual form, such as a name, is kept as it is
 * written, and is there only when its file has nothing pending.
 */
export function readColorInto<T extends object>(source: Source, into: T, field: keyof T): T {
  const color = usualColor(source.value);
  if (color) Reflect.set(into, field, color);
  else if (source.value) {
    source.keep();
    source.waitFor(
      import("./any-color.ts").then(({ readAnyColor }) =>
        Reflect.set(into, field, readAnyColor(source) ?? into[field]),
      ),
    );
  }
  return into;
}
