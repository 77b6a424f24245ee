import { isGid } from "../core/gid.ts";
import { Mismatch, type Scalar } from "./schema.ts";

// XML gives every value as text, and hand-typed JSON often quotes its numbers, so each of these takes text too.

function numeric(expected: string, accept: (value: number) => boolean): Scalar<number> {
  return (written) => {
    const value = typeof written === "string" ? Number(written) : written;
    return typeof value === "number" && accept(value) ? value : new Mismatch(expected);
  };
}

export const number = numeric("a number", Number.isFinite);
export const integer = numeric("a whole number", Number.isInteger);
export const count = numeric("a whole number of 0 or more", (value) => Number.isInteger(value) && value >= 0);
export const positive = numeric(
  "a whole number of 1 or more",
  (value) => Number.isInteger(value) && value >= 1,
);

/** A gid as a file gives it. Some exporters write flipped ones as negative numbers; small negatives are mistakes. */
export function toGid(value: unknown): number | undefined {
  if (isGid(value)) return value >>> 0;
  if (typeof value === "string") return /^\d+$/.test(value) ? toGid(Number(value)) : undefined;
  return typeof value === "number" && (value | 0) === value && value < -(2 ** 28) ? value >>> 0 : undefined;
}

export const gid: Scalar<number> = (value) =>
  toGid(typeof value === "string" ? Number(value) : value) ?? new Mismatch("a tile id from 0 to 2^32 - 1");

export const boolean: Scalar<boolean> = (value) => {
  if (typeof value === "boolean") return value;
  const word = isScalar(value) ? String(value) : "";
  return /^(?:true|false|0|1)$/i.test(word) ? /^[t1]/i.test(word) : new Mismatch("true or false");
};

export const text: Scalar<string> = (value) => (isScalar(value) ? String(value) : new Mismatch("text"));

function isScalar(value: unknown): value is string | number | boolean {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}

/** Lets a value be missing, null or blank. */
export function maybe<T>(read: Scalar<T>): Scalar<T | undefined> {
  return (value) => (value === undefined || value === null || value === "" ? undefined : read(value));
}

/** Like {@link text}, but it may be missing or null. Unlike with {@link maybe}, blank text stays so. */
export const textIfAny: Scalar<string | undefined> = (value) =>
  value === undefined || value === null ? undefined : text(value);

const anything: Scalar<unknown> = (value) => value;

/** Schema entries for keys that are read by other means, so that they don't count as unread. */
export function readElsewhere<K extends string>(...keys: K[]): Record<K, typeof anything> {
  return Object.fromEntries(keys.map((key) => [key, anything])) as Record<K, typeof anything>;
}

/** A value as a number, or NaN. `Number` alone throws for a record that has a member named `toString`. */
export function numberOf(value: unknown): number {
  return typeof value === "object" ? NaN : Number(value);
}
