import type { MapImage } from "../core/image.ts";
import { MapObject } from "../core/map-object.ts";
import { Properties } from "../core/properties.ts";
import { retainedOf } from "../core/retained.ts";

/** What an object's text has where it says nothing. */
const TEXT_DEFAULTS = {
  fontFamily: "sans-serif",
  fontSize: 16,
  color: "#000000",
  wrap: false,
  bold: false,
  italic: false,
  underline: false,
  strikeout: false,
  kerning: true,
  align: "left",
  verticalAlign: "top",
};

type Record = { [key: string]: unknown };

/**
 * Whether two values of the model mean the same. Two paths do if they lead to one place or are written alike, so that
 * a map equals both its copy in another folder and its conversion to there.
 */
export function same(a: unknown, b: unknown): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (!sameUnknown(unknownIn(a), unknownIn(b))) return false;
  if (a instanceof Properties && b instanceof Properties) return same(new Map(a.own()), new Map(b.own()));
  if (a instanceof MapObject && b instanceof MapObject)
    return same(plainShape(a), plainShape(b)) && sameUnknown(a.retained ?? {}, b.retained ?? {});
  if (a instanceof Map && b instanceof Map)
    return a.size === b.size && [...a].every(([key, value]) => b.has(key) && same(value, b.get(key)));
  if (isList(a) || isList(b))
    return (
      isList(a) &&
      isList(b) &&
      a.length === b.length &&
      a.every((item: unknown, index: number) => same(item, b[index]))
    );
  const [left, right] = [a as Record, b as Record];
  if (
    left.type === "file" &&
    right.type === "file" &&
    "location" in left &&
    left.location !== undefined &&
    left.location === right.location
  )
    return true;
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  if (left.type === "file" && typeof left.value === "string") keys.delete("location");
  return [...keys].every((key) => same(ownValue(left, key), ownValue(right, key)));
}

/** Whether two values that the model has no field for are the same. XML gives numbers and booleans back as text. */
export function sameUnknown(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null)
    return typeof a !== typeof b && (a === asAttribute(b) || b === asAttribute(a));
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].every((key) =>
    sameUnknown(ownValue(a as Record, key), ownValue(b as Record, key)),
  );
}

/** What a file held beside a record, without the marks that our readers add. */
export function unknownIn(record: object): Record | undefined {
  const retained = retainedOf(record);
  const entries = retained && Object.entries(retained).filter(([key]) => !key.startsWith("tilewright:"));
  return entries?.length ? Object.fromEntries(entries) : undefined;
}

function asAttribute(value: unknown): unknown {
  return typeof value === "number" || typeof value === "boolean" ? String(Number(value)) : value;
}

/** Whether two images are the same file, cut and keyed alike. */
export function sameImage(a: MapImage | undefined, b: MapImage | undefined): boolean {
  if (!a || !b) return a === b;
  const alike = (key: keyof MapImage): boolean =>
    a[key] !== undefined && (a[key] === b[key] || (key === "embedded" && same(a[key], b[key])));
  return (
    a.transparentColor === b.transparentColor &&
    (alike("location") || alike("source") || alike("embedded") || alike("pixels"))
  );
}

/** Whether two texts are the same, whichever defaults they spell out. */
export function sameText(a: unknown, b: unknown): boolean {
  return same(fullText(a), fullText(b));
}

function fullText(text: unknown): unknown {
  return (
    text && {
      ...TEXT_DEFAULTS,
      ...Object.fromEntries(Object.entries(text).filter(([, value]) => value !== undefined)),
    }
  );
}

function plainShape(shape: MapObject): unknown {
  const { name, className, x, y, width, height, rotation, opacity, visible, points, properties } = shape;
  return [
    name,
    className,
    shape.shape,
    shape.gid,
    x,
    y,
    width,
    height,
    rotation,
    opacity,
    visible,
    points,
    fullText(shape.text),
    properties,
  ];
}

function isList(value: object): value is unknown[] {
  return Array.isArray(value) || value instanceof Uint8Array;
}

function ownValue(record: Record, key: string): unknown {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}
