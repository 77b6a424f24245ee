import * as v from "valibot";
import { isGid } from "../core/gid.ts";

// XML gives every value as text, and hand-typed JSON often quotes its numbers, so each of these takes text too.

type Scalar<T> = v.GenericSchema<unknown, T>;

function numeric(expected: string, accept: (value: number) => boolean): Scalar<number> {
  const check = (value: unknown): boolean =>
    (typeof value === "number" || typeof value === "string") && accept(Number(value));
  return v.pipe(v.custom(check, expected), v.transform(Number));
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
  if (isGid(value)) return value;
  if (typeof value === "string") return /^\d+$/.test(value) ? toGid(Number(value)) : undefined;
  return typeof value === "number" && (value | 0) === value && value < -(2 ** 28) ? value >>> 0 : undefined;
}

export const gid: Scalar<number> = v.pipe(
  numeric("a tile id from 0 to 2^32 - 1", (value) => toGid(value) !== undefined),
  v.transform((value) => value >>> 0),
);

export const boolean: Scalar<boolean> = v.pipe(
  v.custom((value) => isScalar(value) && /^(?:true|false|0|1)$/i.test(String(value)), "true or false"),
  v.transform((value) => /^(?:true|1)$/i.test(String(value))),
);

export const text: Scalar<string> = v.pipe(v.custom(isScalar, "text"), v.transform(String));

function isScalar(value: unknown): value is string | number | boolean {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}

/** Lets a value be missing, null or blank. */
export function maybe<T>(schema: Scalar<T>): v.OptionalSchema<Scalar<T | undefined>, undefined> {
  const blankAsMissing = v.transform((value: unknown) =>
    value === null || value === "" ? undefined : value,
  );
  return v.optional(v.pipe(v.unknown(), blankAsMissing, v.optional(schema)));
}

const anything = v.optional(v.unknown());

/** Schema entries for keys that are read by other means, so that they don't count as unread. */
export function readElsewhere<K extends string>(...keys: K[]): Record<K, typeof anything> {
  return Object.fromEntries(keys.map((key) => [key, anything])) as Record<K, typeof anything>;
}

/** A value as a number, or NaN. `Number` alone throws for a record that has a member named `toString`. */
export function numberOf(value: unknown): number {
  return typeof value === "object" ? NaN : Number(value);
}
