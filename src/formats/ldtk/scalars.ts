import { number } from "../scalars.ts";
import { Mismatch, type Scalar, where } from "../schema.ts";
import type { Source } from "../source.ts";

/** No size or position in a level is further from 0 than this, in pixels. */
export const REACH = 2 ** 24;

function between(least: number, most: number, whole: boolean): Scalar<number> {
  const expected = `a ${whole ? "whole " : ""}number from ${least.toLocaleString("en-US")} to ${most.toLocaleString("en-US")}`;
  return where(
    number,
    expected,
    (value) => value >= least && value <= most && (!whole || Number.isInteger(value)),
  );
}

/** A position or an offset in pixels. */
export const position = between(-REACH, REACH, false);
/** A length in whole pixels, which may be 0. */
export const length = between(0, REACH, true);
/** A length in whole pixels, of 1 or more. */
export const size = between(1, REACH, true);
/** An opacity or a pivot. */
export const fraction = between(0, 1, false);
/** A colour, as LDtk writes one. */
export const color: Scalar<string> = (value) =>
  typeof value === "string" && /^#[\da-f]{6}$/i.test(value)
    ? value
    : new Mismatch('a colour such as "#40465b"');

/** Reads a list of two numbers. */
export function readPair(source: Source, schema = position): [number, number] {
  return readNumbers(source, 2, schema) as [number, number];
}

/** Reads `[x, y, width, height]`. */
export function readFour(source: Source, schema = position): [number, number, number, number] {
  return readNumbers(source, 4, schema) as [number, number, number, number];
}

function readNumbers(source: Source, count: number, schema: typeof position): number[] {
  if (!Array.isArray(source.value)) throw source.mismatch(`a list of ${count} numbers`);
  if (source.value.length !== count)
    throw source.error("invalid", `This list must hold ${count} numbers, not ${source.value.length}.`);
  return source.items().map((item) => item.parse(schema));
}
